package heap

import "math"

// Size is a whole number that bounds the size of a number or a truth, or the k of a Vague number.
// It is +Inf for Unknown, and 0 for anything else.
func (h *Heap) Size(v Value) float64 {
	switch {
	case v.IsSmall():
		return math.Abs(float64(v.Int()))
	case v == Unknown:
		return math.Inf(1)
	case v == True:
		return 1
	case !v.IsPlain() || h.entry(v).number == nil:
		return 0
	}
	size, isExact := h.entry(v).number.Float64()
	if size = math.Abs(size); !isExact {
		size = math.Nextafter(size, math.Inf(1))
	}
	return math.Ceil(size)
}

// Largest is the greatest Size of anything in a plain value or a snapshot.
func (h *Heap) Largest(v Value) float64 {
	if v&tagMask == aliasTag || v == Unknown {
		return 0
	}
	largest := h.Size(v)
	for _, item := range h.Contents(v) {
		largest = max(largest, h.Largest(item))
	}
	return largest
}

// Length counts the items of a plain value or a snapshot, or the bytes of a string. It is 0 for anything else.
func (h *Heap) Length(v Value) int {
	switch {
	case v.IsSmall() || v&tagMask == aliasTag:
		return 0
	case h.KindOf(v) == String:
		return len(h.Text(v))
	}
	return len(h.Contents(v))
}

// Bulk grows with a plain value or a snapshot, whether its numbers get larger or finer, or its items more.
func (h *Heap) Bulk(v Value) float64 {
	switch {
	case v.IsSmall():
		return h.Size(v)
	case v&tagMask == aliasTag || v == Unknown:
		return 0
	case h.KindOf(v).IsNumber():
		return h.Size(v) + float64(h.Rat(v).Denom().BitLen())
	}
	bulk := float64(h.Length(v))
	for _, item := range h.Contents(v) {
		bulk += h.Bulk(item)
	}
	return bulk
}
