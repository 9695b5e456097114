// Resume leaves and re-enters loops in every way that the runtime can.
package main

import (
	"fmt"
	"runtime"
)

//go:noinline
func deep(n int) int {
	var pad [64]int
	for i := range 3 {
		if n > 0 && i == n%3 {
			pad[i] = deep(n-1) + i // the stack grows inside a loop
		}
	}
	return pad[0] + pad[1] + pad[2] + 1
}

func pipeline() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 20 {
			for j := range i {
				for k := 0; k < j; k += 2 {
					numbers <- i*j + k
				}
				if j%5 == 0 {
					runtime.GC()
				}
			}
		}
	}()
outer:
	for n := range numbers {
		for d := 2; d < n; d++ {
			if n%d == 0 {
				continue outer
			}
			runtime.Gosched()
		}
		sum = sum*31%1000003 + n
	}
	return sum
}

func survive(kind int, list []int, p *int, boxed any) (story string) {
	for i := range 3 {
		defer func() { story += fmt.Sprint(i, recover(), ";") }()
	}
	for i := 0; ; i++ {
		switch {
		case i < kind:
		case kind == 0:
			list[len(list)+i]++
		case kind == 1:
			*p++
		case kind == 2:
			i /= len(list) - 1
		case kind == 3:
			i += boxed.(int)
		default:
			panic(i)
		}
	}
}

// twoWaysIn has a loop that cannot be nested.
func twoWaysIn(n int) (steps int) {
	if n%2 == 0 {
		goto even
	}
odd:
	n, steps = 3*n+1, steps+1
	runtime.Gosched()
even:
	if n, steps = n/2, steps+1; n%2 == 0 {
		goto even
	}
	if n > 1 {
		goto odd
	}
	return steps
}

func main() {
	fmt.Println(deep(3000), pipeline(), twoWaysIn(27), twoWaysIn(54))
	for kind := range 5 {
		fmt.Printf("%.40s\n", survive(kind, []int{1}, nil, "text"))
	}
}
