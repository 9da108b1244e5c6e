// Package doubling grows slices that may come to hold millions of items.
package doubling

// Append copies a long slice far less often than append does, and so leaves less garbage.
func Append[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(make([]T, 0, max(2*len(items), 1024)), items...)
	}
	return append(items, item)
}
