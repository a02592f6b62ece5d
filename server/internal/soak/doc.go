// Package soak tests that a node which runs for months keeps nothing that it should have let go.
// It needs the integration build tag, and docs/performance.md gives the method.
package soak
