//go:build site

package main

import (
	"embed"
	"io/fs"
)

//go:embed dist/site
var built embed.FS

func init() { site, _ = fs.Sub(built, "dist/site") } // fails only on a malformed path
