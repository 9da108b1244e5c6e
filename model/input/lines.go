package input

import "bufio"

// SplitLines returns a split function, for one Scanner, that ends a line at LF,
// CRLF or CR. It does not search a long line twice.
func SplitLines() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		for end := max(start, searched); end < len(data); end++ {
			if c := data[end]; c <= '\r' && (c == '\n' || c == '\r') {
				searched, afterCR = 0, c == '\r'
				return end + 1, data[start:end], nil
			}
		}
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		searched = len(data)
		return 0, nil, nil
	}
}
