package ldpc

import (
	"slices"
	"strconv"

	"cascadelab/engine/words"
)

// ReadAlist reads a parity-check matrix in MacKay's alist format, with or without the
// zeros that pad short lists, and checks that its two halves agree.
func ReadAlist(name, text string) (*Code, error) {
	r := words.NewReader(name, text)
	n, m := r.Int("the number of bits", 1, MaxBits), r.Int("the number of checks", 0, MaxBits)
	mostChecks, mostBits := r.Int("the most checks of a bit", 0, m), r.Int("the most bits of a check", 0, n)
	bitDegrees := readDegrees(r, n, "a bit's number of checks", mostChecks)
	checkDegrees := readDegrees(r, m, "a check's number of bits", mostBits)

	checks := make([][]int32, m)
	for i, degree := range bitDegrees {
		for _, a := range readList(r, degree, "a check", m) {
			checks[a] = append(checks[a], int32(i))
		}
	}
	for a, degree := range checkDegrees {
		if !slices.Equal(readList(r, degree, "a bit", n), checks[a]) {
			r.Failf("the bits of check %d are not those that list it in the first half of the file", a+1)
		}
	}
	skipPadding(r)
	if r.End(); r.Err() != nil {
		return nil, r.Err()
	}
	return New(n, checks), nil
}

func readDegrees(r *words.Reader, count int, what string, most int) []int {
	var degrees []int
	for sum := 0; len(degrees) < count && r.Err() == nil; {
		degree := r.Int(what, 0, most)
		if sum += degree; sum > MaxOnes {
			r.Failf("the matrix has more than %d ones, the most that can be read", MaxOnes)
		}
		degrees = append(degrees, degree)
	}
	return degrees
}

// readList returns distinct numbers, ascending and counted from 0.
func readList(r *words.Reader, length int, what string, most int) []int32 {
	skipPadding(r)
	var list []int32
	for range length {
		list = append(list, int32(r.Int(what, 1, most)-1))
	}
	slices.Sort(list)
	if len(slices.Compact(list)) < length {
		r.Failf("%s is listed twice", what)
	}
	if r.Err() != nil {
		return nil
	}
	return list
}

func skipPadding(r *words.Reader) {
	for r.Peek() == "0" {
		r.Next()
	}
}

// Alist returns the code as an alist file. Short lists are padded with zeros, unless
// that would take more than MaxOnes numbers.
func (c *Code) Alist() string {
	var text []byte
	line := func(numbers ...int) {
		for i, x := range numbers {
			if i > 0 {
				text = append(text, ' ')
			}
			text = strconv.AppendInt(text, int64(x), 10)
		}
		text = append(text, '\n')
	}
	halves := [2][][]int32{c.Bits, c.Checks}
	var degrees [2][]int
	var most [2]int
	for h, lists := range halves {
		for _, list := range lists {
			degrees[h], most[h] = append(degrees[h], len(list)), max(most[h], len(list))
		}
	}
	line(len(c.Bits), len(c.Checks))
	line(most[:]...)
	line(degrees[0]...)
	line(degrees[1]...)
	for h, lists := range halves {
		for _, list := range lists {
			numbers := make([]int, len(list))
			if most[h]*len(lists) <= MaxOnes {
				numbers = make([]int, most[h])
			}
			for k, x := range list {
				numbers[k] = int(x) + 1
			}
			line(numbers...)
		}
	}
	return string(text)
}
