package arith

import (
	"math/big"
	"math/bits"
)

// Residue is an integer modulo a prime, times 2^64 (Montgomery's form).
type Residue uint64

// Residues is the Arithmetic modulo one prime below 2^62.
type Residues struct {
	Prime uint64
	// Failed records that a multiple of the prime was inverted.
	Failed bool

	bigPrime, scratch big.Int
	negInverse        uint64 // -1/Prime modulo 2^64
	toForm            Residue
}

// NewResidues returns the arithmetic for the largest prime below the limit.
func NewResidues(limit uint64) *Residues {
	m := &Residues{Prime: (limit - 2) | 1}
	// ProbablyPrime is exact below 2^64.
	for !m.bigPrime.SetUint64(m.Prime).ProbablyPrime(0) {
		m.Prime -= 2
	}
	inverse := m.Prime
	for range 5 { // each Newton step doubles the correct bits
		inverse *= 2 - m.Prime*inverse
	}
	m.negInverse = -inverse
	m.toForm = Residue(bits.Rem64(bits.Rem64(1, 0, m.Prime), 0, m.Prime))
	return m
}

func (m *Residues) times(x, y Residue) Residue {
	high, low := bits.Mul64(uint64(x), uint64(y))
	carried, _ := bits.Mul64(low*m.negInverse, m.Prime)
	return m.reduced(high + carried + min(low, 1))
}

func (m *Residues) reduced(x uint64) Residue { return Residue(min(x, x-m.Prime)) }

// FromInt returns the residue of x.
func (m *Residues) FromInt(x *big.Int) Residue {
	return m.times(Residue(m.scratch.Mod(x, &m.bigPrime).Uint64()), m.toForm)
}

// Uint64 returns the least non-negative integer with the residue x.
func (m *Residues) Uint64(x Residue) uint64 { return uint64(m.times(x, 1)) }

// SetRat implements Arithmetic.
func (m *Residues) SetRat(z *Residue, x *big.Rat) {
	if x.IsInt() {
		*z = m.FromInt(x.Num())
		return
	}
	*z = m.FromInt(x.Denom())
	m.Invert(z)
	*z = m.times(*z, m.FromInt(x.Num()))
}

// Set implements Arithmetic.
func (*Residues) Set(z, x *Residue) { *z = *x }

// Clear implements Arithmetic.
func (*Residues) Clear(z *Residue) { *z = 0 }

// IsZero implements Arithmetic.
func (*Residues) IsZero(x *Residue) bool { return *x == 0 }

// Add implements Arithmetic.
func (m *Residues) Add(z, x *Residue) { *z = m.reduced(uint64(*z + *x)) }

// Mul implements Arithmetic.
func (m *Residues) Mul(z, x *Residue) { *z = m.times(*z, *x) }

// AddMul implements Arithmetic.
func (m *Residues) AddMul(z, x, y *Residue) { *z = m.reduced(uint64(*z + m.times(*x, *y))) }

// Invert implements Arithmetic, by Fermat's little theorem.
func (m *Residues) Invert(z *Residue) {
	m.Failed = m.Failed || *z == 0
	power, result := *z, m.times(1, m.toForm)
	for exponent := m.Prime - 2; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = m.times(result, power)
		}
		power = m.times(power, power)
	}
	*z = result
}
