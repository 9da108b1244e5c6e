//go:build !linux

package memory

// PreferHugePages does nothing: only Linux takes such advice.
func PreferHugePages() {}
