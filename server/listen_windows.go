package server

import "golang.org/x/sys/windows"

// On Windows, syscall.EADDRINUSE is an invented number that no call returns.
const errAddressInUse = windows.WSAEADDRINUSE
