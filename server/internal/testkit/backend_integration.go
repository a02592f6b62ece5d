//go:build integration

package testkit

func init() { Kinds = append(Kinds, "redis") }
