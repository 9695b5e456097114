package ldpc

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/internal/check"
	"cascadelab/internal/testfiles"
)

const twoChecks = "5 2\n2 3\n1 1 2 1 1\n3 3\n1 0\n1 0\n1 2\n2 0\n2 0\n1 2 3\n3 4 5\n"

func TestTwoChecksGiveTheExactPosteriors(t *testing.T) {
	d := NewDecoder(check.Must(ReadAlist("", twoChecks)), Symmetric)
	right, flipped := Symmetric.Odds(0, 0.1, 1), Symmetric.Odds(0, 0.1, 0)
	d.Start([]float64{right, right, flipped, right, right})
	d.Step()
	d.Step()
	check.Near(t, "bit 3's total", math.Log(d.Odds[2]), 0.835470, 1e-6)
	check.Near(t, "bit 1's total", math.Log(d.Odds[0]), 1.660082, 1e-6)
	check.Near(t, "P(bit 3)", 1/(1+d.Odds[2]), 729./2410, 1e-9)
	check.Near(t, "P(bit 5)", 1/(1+d.Odds[4]), 77./482, 1e-9)
	if d.Wrong(make([]byte, 5)) != 0 || !d.Codeword() {
		t.Errorf("decoded %v", d.Decision)
	}
}

func TestAgainstTheTanhRule(t *testing.T) {
	c := check.Must(Regular(t.Context(), 60, 3, 6, 1))
	odds := Gaussian.Send(make([]byte, 60), 0.9, 2)
	d := NewDecoder(c, Gaussian)
	d.Start(odds)
	toBit := map[[2]int32]float64{}
	total := func(i, without int32) float64 {
		sum := math.Log(odds[i])
		for _, a := range c.Bits[i] {
			if a != without {
				sum += toBit[[2]int32{a, i}]
			}
		}
		return sum
	}
	for range 4 {
		fresh := map[[2]int32]float64{}
		for a, bits := range c.Checks {
			for _, i := range bits {
				product := 1.0
				for _, j := range bits {
					if j != i {
						product *= math.Tanh(total(j, int32(a)) / 2)
					}
				}
				fresh[[2]int32{int32(a), i}] = 2 * math.Atanh(product)
			}
		}
		toBit = fresh
		d.Step()
		for i := range odds {
			check.Near(t, "a total", math.Log(d.Odds[i]), total(int32(i), -1), 1e-6)
		}
	}
}

func TestTheory(t *testing.T) {
	messages, _ := Evolution(0.4, 3, 6, 100)
	for round, want := range map[int]float64{1: 0.340211, 2: 0.306227, 3: 0.281752, 100: 0} {
		check.Near(t, "the erased share", messages[round], want, 1e-6)
	}
	messages, _ = Evolution(0.45, 3, 6, 300)
	check.Near(t, "the stalled share", messages[300], 0.355443, 1e-6)
	check.Near(t, "the erasure threshold", Erasure.Threshold(3, 6), 0.42944, 1e-5)
	check.Near(t, "the (2,4) threshold", Erasure.Threshold(2, 4), 1./3, 1e-5)
	for ch, want := range map[Channel]float64{Erasure: 0.5, Symmetric: 0.110, Gaussian: 0.979} {
		check.Near(t, "the capacity limit", ch.Limit(0.5), want, 5e-4)
	}
}

func TestDecodingFailsAtTheThreshold(t *testing.T) {
	c := check.Must(Regular(t.Context(), 10000, 3, 6, 1))
	for ch, margin := range map[Channel]float64{Erasure: 0.02, Symmetric: 0.01, Gaussian: 0.04} {
		below := check.Must(Measure(t.Context(), c, ch, ch.Threshold(3, 6)-margin, 6, 80, 1, nil))
		above := check.Must(Measure(t.Context(), c, ch, ch.Threshold(3, 6)+margin, 6, 80, 1, nil))
		if below.WordErrors.Mean != 0 || above.WordErrors.Mean != 1 {
			t.Errorf("%s: %+v below and %+v above", ch, below, above)
		}
		if worst := check.Must(Measure(t.Context(), c, ch, ch.MaxNoise(), 1, 3, 1, nil)); worst.BitErrors.Mean < 0.4 {
			t.Errorf("%s: pure noise gave %+v", ch, worst)
		}
	}
}

func TestEncoderSpansTheCode(t *testing.T) {
	for seed := range 30 {
		degree := 2 + seed%3
		c := check.Must(Regular(t.Context(), 12, degree, 6, rng.Key(seed)))
		if b, k := c.Degrees(); b != degree || k != 6 || !reflect.DeepEqual(c, check.Must(ReadAlist("", c.Alist()))) {
			t.Fatalf("degrees %d and %d, or its file differs", b, k)
		}
		e, codewords := check.Must(NewEncoder(t.Context(), c)), 0
		for x := range 1 << 12 {
			word, message, odd := make([]byte, 12), []byte{}, byte(0)
			for i := range word {
				word[i] = byte(x >> i & 1)
			}
			for a := range c.Checks {
				odd |= c.parity(int32(a), word)
			}
			if odd == 0 {
				for _, i := range e.Message {
					message = append(message, word[i])
				}
				if codewords++; !bytes.Equal(e.Encode(message), word) {
					t.Fatalf("seed %d: %v is not encoded as %v", seed, message, word)
				}
			}
		}
		if codewords != 1<<len(e.Message) {
			t.Errorf("seed %d: %d codewords, but %d message bits", seed, codewords, len(e.Message))
		}
	}
}

func TestAPictureHeals(t *testing.T) {
	c, face := check.Must(Regular(t.Context(), 6000, 3, 6, 1)), Face(70)
	e := check.Must(NewEncoder(t.Context(), c))
	t.Logf("the gap is %d", len(e.gap))
	for ch, noise := range map[Channel]float64{Erasure: 0.38, Symmetric: 0.06, Gaussian: 0.78} {
		send := func(w int, word []byte) []float64 { return ch.Send(word, noise, rng.Key(w)) }
		r := check.Must(Transmission{c, e, ch, send, 100, true}.Send(t.Context(), face, nil))
		last := r.Frames[len(r.Frames)-1]
		if r.Words != 2 || r.History.WrongPixels[0] < 200 || !bytes.Equal(r.Decoded, face) || slices.Contains(last.Checks, 1) {
			t.Errorf("%s: %d words, history %v", ch, r.Words, r.History)
		}
		for p, chance := range last.Pixels {
			if chance/129 != face[p] {
				t.Fatalf("%s: pixel %d is shown as %d", ch, p, chance)
			}
		}
	}
}

func TestMacKaysCode(t *testing.T) {
	c := check.Must(ReadAlist("", string(testfiles.Shared(t, "inference/96.33.964.alist"))))
	if k := len(check.Must(NewEncoder(t.Context(), c)).Message); k != 48 {
		t.Errorf("it carries %d bits", k)
	}
	d := NewDecoder(c, Erasure)
	for erased, left := range map[int]int{38: 0, 39: 36, 40: 38} {
		for d.Start(append(slices.Repeat([]float64{1}, erased), slices.Repeat([]float64{certain}, 96-erased)...)); !d.Finished(); {
			d.Step()
		}
		if got := d.Wrong(make([]byte, 96)); got != left {
			t.Errorf("%d erased leave %d, want %d", erased, got, left)
		}
	}
}

func TestReadAlist(t *testing.T) {
	if bare := strings.ReplaceAll(twoChecks, " 0\n", "\r\n"); check.Must(ReadAlist("", bare)).Alist() != twoChecks {
		t.Error("the file without padding gives another code")
	}
	for text, want := range map[string]string{
		"": "line 1",
		strings.Replace(twoChecks, "3 4 5", "2 4 5", 1):     "line 11: the bits of check 2",
		strings.Replace(twoChecks, "\n1 2\n", "\n1 1\n", 1): "line 7: a check is listed twice",
		strings.Replace(twoChecks, "\n1 2\n", "\n1 3\n", 1): "line 7: found \"3\"",
		twoChecks + "7": "line 12",
	} {
		if _, err := ReadAlist("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzReadAlist(f *testing.F) {
	f.Add(twoChecks)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ReadAlist("f", text)
		if err != nil {
			return
		}
		e := check.Must(NewEncoder(t.Context(), c))
		word := e.Encode(bytes.Repeat([]byte{1}, len(e.Message)))
		for a := range c.Checks {
			if c.parity(int32(a), word) != 0 {
				t.Errorf("check %d fails", a)
			}
		}
	})
}
