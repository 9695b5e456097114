//go:build !js

// Cascadelab serves the playground, or runs one of its operations on files.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/signal"
	"time"

	"cascadelab/cli"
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	stat, err := os.Stderr.Stat()
	terminal := err == nil && stat.Mode()&os.ModeCharDevice != 0
	os.Exit(cli.Run(ctx, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Terminal: terminal}))
}

func serve(args []string) error {
	flags := flag.NewFlagSet("cascadelab serve", flag.ExitOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; port 0 takes a free one")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if site == nil {
		return errors.New("this binary was built without the site; build it with ./build.sh")
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr HOST:PORT", err)
	}
	fmt.Printf("Cascade Lab is at http://%s/\n", listener.Addr())
	server := http.Server{Handler: http.FileServerFS(site), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
