// Package e2e tests the built program: as a process and, with the integration build tag, in Chromium.
package e2e
