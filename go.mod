module cascadelab

go 1.26.0

require (
	github.com/hack-pad/go-indexeddb v0.3.2
	github.com/klauspost/compress v1.20.5
	github.com/syumai/workers v0.32.0
	golang.org/x/text v0.45.0
	gonum.org/v1/gonum v0.18.0
)

require github.com/hack-pad/safejs v0.1.0 // indirect

ignore (
	./edge/node_modules
	./node_modules
)
