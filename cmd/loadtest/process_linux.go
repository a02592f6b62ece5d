package main

import (
	"os/exec"
	"syscall"
)

// tieToParent has the kernel end a child even if this program is killed outright.
func tieToParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
