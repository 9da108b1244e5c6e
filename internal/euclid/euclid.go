// Package euclid has for machine words what math/big has only for its own numbers.
package euclid

// GCD is the greatest common divisor of two numbers that are not negative.
func GCD[T int | int64 | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
