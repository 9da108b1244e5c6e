package process

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// shell passes the command line as typed, since cmd.exe has quoting rules of its own.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`}
	return cmd
}

// A group is a job object, which the children of its processes join.
type group windows.Handle

func startGroup(cmd *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	// Joining fails if the command has ended already, and then there is nothing to stop.
	if process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid)); err == nil {
		_ = windows.AssignProcessToJobObject(job, process)
		_ = windows.CloseHandle(process)
	}
	return group(job), nil
}

func (g group) kill() {
	_ = windows.TerminateJobObject(windows.Handle(g), 1)
	_ = windows.CloseHandle(windows.Handle(g))
}
