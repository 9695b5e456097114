package ldpc

import "slices"

// Harm decodes a word of which the given bits, counted from 0, are lost or flipped. It returns
// the bad bits summed over the arrival and all the rounds, and those that are left. Every
// codeword fares alike, so the word is all zeros.
func (d *Decoder) Harm(ch Channel, noise float64, bits []int32, rounds int) (total, left int) {
	odds := slices.Repeat([]float64{ch.Odds(0, noise, 2)}, len(d.Odds))
	for _, i := range bits {
		odds[i] = ch.Odds(0, noise, 0)
	}
	for d.Start(odds); ; d.Step() {
		left = 0
		for _, decision := range d.Decision {
			left += int(min(1, decision))
		}
		if total += left; d.Rounds == rounds || d.Finished() {
			return total + left*(rounds-d.Rounds), left
		}
	}
}

// Huddle returns up to k bits, from a first one, that leave few checks with just one of them:
// each next bit shares a check with the others, and leaves the fewest. With none left it stops,
// for the bits are then a stopping set.
func (c *Code) Huddle(first int32, k int) []int32 {
	var bits, touched []int32
	count, taken := map[int32]int{}, map[int32]bool{}
	for next := first; next >= 0 && len(bits) < k; {
		bits, taken[next] = append(bits, next), true
		for _, a := range c.Bits[next] {
			count[a]++
			touched = append(touched, a)
		}
		touched = slices.DeleteFunc(touched, func(a int32) bool { return count[a] > 1 })
		next = -1
		least := c.Edges + 1
		for _, a := range touched {
			for _, i := range c.Checks[a] {
				lone := 0
				for _, b := range c.Bits[i] {
					lone += [...]int{1, -1, 0}[min(2, count[b])]
				}
				if lone < least && !taken[i] {
					next, least = i, lone
				}
			}
		}
	}
	return bits
}
