package input

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode streams r as UTF-8, without a byte-order mark. It recognises UTF-16
// with or without one. Line ends are left as they are.
func Decode(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, _ := buffered.Peek(3) // a read error comes back on the next Read
	var order unicode.Endianness
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		_, _ = buffered.Discard(3) // cannot fail after the Peek
		return buffered
	case len(head) < 2:
		return buffered
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0:
		order = unicode.LittleEndian
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0:
		order = unicode.BigEndian
	default:
		return buffered
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// ReadFile reads a whole text file as Read does.
func ReadFile(path string, maxBytes int64) (string, error) {
	file, err := Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Read(path, file, maxBytes)
}

// Read returns the text of r in UTF-8 with "\n" as its line end, whether it was
// saved as UTF-8, UTF-16 or Windows-1252. The name is for errors.
func Read(name string, r io.Reader, maxBytes int64) (string, error) {
	at := Position{File: name}
	data, err := io.ReadAll(io.LimitReader(Decode(r), maxBytes+1))
	switch {
	case err != nil:
		return "", at.Errorf("cannot read the file: %v", err)
	case int64(len(data)) > maxBytes:
		return "", at.Errorf("the file is larger than the limit of %d KiB", maxBytes>>10)
	case bytes.IndexByte(data, 0) >= 0:
		return "", at.Errorf("this is not a text file")
	}
	if !utf8.Valid(data) {
		if data, err = charmap.Windows1252.NewDecoder().Bytes(data); err != nil {
			return "", at.Errorf("the text's encoding is unknown; save it as UTF-8")
		}
	}
	return lineEnds.Replace(strings.TrimSuffix(string(data), dosEndOfFile)), nil
}

const dosEndOfFile = "\x1a"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
