package graphio

import "math/bits"

// The hot loops take text eight bytes at a time, as one word with the first byte lowest
// (Warren, "Hacker's Delight", 2013, chapter 6).
const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// wordAt returns the eight bytes from an offset, which must be there.
func wordAt(text string, at int) uint64 {
	b := text[at:][:8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// zeroBytes sets the high bit of each byte that is zero, and no other bit.
func zeroBytes(word uint64) uint64 {
	return ^(word&^highBits + 0x7f*eachByte | word) & highBits
}

// countLines returns the number of line ends. In WebAssembly, [strings.Count] takes one byte at a time.
func countLines(text string) (n int) {
	at := 0
	for ; at+8 <= len(text); at += 8 {
		n += bits.OnesCount64(zeroBytes(wordAt(text, at) ^ '\n'*eachByte))
	}
	for ; at < len(text); at++ {
		if text[at] == '\n' {
			n++
		}
	}
	return n
}

// leadingDigits returns the value of the digits that start a word, and how many they are.
func leadingDigits(word uint64) (value, digits int) {
	word ^= '0' * eachByte
	digits = bits.TrailingZeros64((word+(0x80-10)*eachByte|word)&highBits) / 8
	word <<= (64 - 8*digits) & 63
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int(word * (10000<<32 + 1) >> 32), digits
}
