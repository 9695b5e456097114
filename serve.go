//go:build !js

// Cascadelab serves the playground, or runs one of its operations on files.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"time"

	"cascadelab/cli"
	"cascadelab/hub"
	"cascadelab/hub/disk"
	"cascadelab/internal/static"
)

// site holds the built pages. It is nil unless the build has the tag "site".
var site fs.FS

func main() {
	args := os.Args[1:]
	if len(args) == 0 || args[0] == "serve" {
		if err := serve(args[min(1, len(args)):]); err != nil {
			fmt.Fprintln(os.Stderr, "cascadelab:", err)
			os.Exit(1)
		}
		return
	}
	cli.DelayCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	stat, err := os.Stderr.Stat()
	terminal := err == nil && stat.Mode()&os.ModeCharDevice != 0
	os.Exit(cli.Run(ctx, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Terminal: terminal}))
}

func serve(args []string) error {
	flags := flag.NewFlagSet("cascadelab serve", flag.ExitOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; port 0 takes a free one, and host 0.0.0.0 lets other computers in")
	data := flags.String("data", "", "the `FOLDER` that keeps short links and classes; without it there are none")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("serve takes only --addr and --data, not %q", flags.Arg(0))
	}
	if site == nil {
		return errors.New("this binary was built without the site; build it with ./build.sh")
	}
	pages, err := static.Handler(site)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr HOST:PORT", err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", pages)
	note := "Short links and the class board are off. To turn them on, add --data FOLDER."
	if *data != "" {
		handler, err := openHub(*data)
		if err != nil {
			return fmt.Errorf("cannot keep data in %s: %w", *data, err)
		}
		mux.Handle("/api/", handler)
		note = "Short links and classes are kept in " + *data
	}
	fmt.Println(whereabouts(listener.Addr().(*net.TCPAddr)) + note)
	server := http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute}
	return server.Serve(listener)
}

// dataCapacity is the most that the hub keeps on disk, in bytes.
const dataCapacity = 2 << 30

func openHub(folder string) (http.Handler, error) {
	store, err := disk.Open(folder, dataCapacity)
	if err != nil {
		return nil, err
	}
	go func() {
		for range time.Tick(time.Hour) {
			if err := store.Sweep(); err != nil {
				log.Print("removing expired classes: ", err)
			}
		}
	}()
	return hub.New(store, hub.PerMinute(hub.DefaultRates), hub.DefaultLimits), nil
}

// whereabouts returns a line for each address at which a browser finds the site.
func whereabouts(at *net.TCPAddr) string {
	if !at.IP.IsUnspecified() {
		return fmt.Sprintf("Cascade Lab is at http://%s/\n", at)
	}
	lines := fmt.Sprintf("Cascade Lab is at http://127.0.0.1:%d/\n", at.Port)
	addresses, _ := net.InterfaceAddrs() // without them, the first line still holds
	for _, address := range addresses {
		if own, ok := address.(*net.IPNet); ok && own.IP.To4() != nil && own.IP.IsGlobalUnicast() {
			lines += fmt.Sprintf("Others on your network find it at http://%s:%d/\n", own.IP, at.Port)
		}
	}
	return lines
}
