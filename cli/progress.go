package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"cascadelab/engine/api"
)

// A progressBar redraws one line of a terminal. A quick job never shows it.
type progressBar struct {
	out   io.Writer
	next  time.Time
	shown bool
}

const (
	barWidth    = 30
	barInterval = 100 * time.Millisecond
	eraseLine   = "\r\x1b[K"
)

func newProgressBar(out io.Writer) *progressBar {
	return &progressBar{out: out, next: time.Now().Add(2 * barInterval)}
}

func (b *progressBar) show(p api.Progress) {
	now := time.Now()
	if now.Before(b.next) {
		return
	}
	b.next, b.shown = now.Add(barInterval), true
	done := min(max(p.Done, 0), 1)
	full := int(done * barWidth)
	_, _ = fmt.Fprintf(b.out, "%s%s%s %3.0f%% %s", eraseLine, strings.Repeat("█", full), strings.Repeat("░", barWidth-full), 100*done, p.Stage)
}

func (b *progressBar) clear() {
	if b.shown {
		_, _ = io.WriteString(b.out, eraseLine)
	}
}
