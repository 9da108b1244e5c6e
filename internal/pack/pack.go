// Package pack lays the numbers of a state out in machine words.
package pack

import (
	"encoding/binary"
	"math/bits"
)

// Field is the place of one number in a state. That of a number which is always 0 has no bits.
type Field struct {
	Word  int32
	Shift uint8
	Mask  uint64 // before shifting
}

// Get reads the field.
func (f Field) Get(state []uint64) int { return int(state[f.Word] >> (f.Shift & 63) & f.Mask) }

// Add adds to the field. The sum must fit, and not be negative.
func (f Field) Add(state []uint64, amount int) { state[f.Word] += uint64(amount) << (f.Shift & 63) }

// Clear sets the field to 0.
func (f Field) Clear(state []uint64) { state[f.Word] &^= f.Mask << (f.Shift & 63) }

// Layout hands out fields, none of which spans two words.
type Layout struct {
	used []int // bits in each word
}

// Field makes a field for the numbers from 0 to most.
func (l *Layout) Field(most int) Field {
	width := bits.Len(uint(most))
	for word, shift := range l.used {
		if shift+width <= 64 {
			l.used[word] += width
			return Field{int32(word), uint8(shift), 1<<width - 1}
		}
	}
	l.used = append(l.used, 0)
	return l.Field(most)
}

// Words is the length of a state.
func (l *Layout) Words() int { return max(len(l.used), 1) }

// AppendKey writes a state's words as bytes, for the key of a map.
func AppendKey(key []byte, state []uint64) []byte {
	for _, word := range state {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return key
}
