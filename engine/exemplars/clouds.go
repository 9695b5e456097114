package exemplars

import (
	"math"

	"cascadelab/engine/rng"
)

// Cloud returns n random points on a sheet 150 wide and 100 high, in the shape "blobs"
// (seven of unequal size), "rings" or "uniform". Links rely on these points.
func Cloud(shape string, n int, key rng.Key) *Points {
	p := &Points{Dim: 2, Coord: make([]float64, 0, 2*n)}
	for i := range n {
		draws := key.At(i)
		turn := 2 * math.Pi * draws.Unit(0)
		normal := math.Sqrt(-2 * math.Log(draws.Unit(1))) // with turn, a pair of normals (Box and Muller)
		var x, y, radius float64
		switch shape {
		case "blobs":
			b := blobs[blobOf[i%len(blobOf)]]
			x, y, radius = b[0], b[1], b[2]*min(normal, 3.2)
		case "rings":
			x, y, radius = 75, 50, []float64{12, 38, 38}[i%3]+float64(2*normal*math.Sin(2*math.Pi*draws.Unit(2)))
		default:
			x, y = 150*draws.Unit(0), 100*draws.Unit(1)
		}
		p.Coord = append(p.Coord, hundredths(x+float64(radius*math.Cos(turn))), hundredths(y+float64(radius*math.Sin(turn))))
	}
	return p
}

var (
	blobs  = [][3]float64{{28, 70, 7}, {52, 28, 8}, {116, 72, 8}, {122, 24, 6}, {76, 78, 5}, {16, 20, 4}, {88, 46, 3}}
	blobOf = []int{0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 0, 1, 2, 3, 1, 2}
)

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }
