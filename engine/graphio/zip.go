//go:build !core

package graphio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"strings"
)

// unzip returns the one data file of an archive, or a workbook as it is.
func unzip(file File) (File, error) {
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return file, fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	var members, notes []*zip.File
	for _, member := range archive.File {
		switch base := strings.ToLower(path.Base(member.Name)); {
		case member.Name == workbookPart:
			return file, nil
		case base == "mimetype" || base == "[content_types].xml":
			members = archive.File
		case member.FileInfo().IsDir() || strings.HasPrefix(base, ".") || strings.HasPrefix(base, "readme"):
		case strings.HasSuffix(base, ".txt"):
			notes = append(notes, member)
		default:
			members = append(members, member)
		}
	}
	if members == nil {
		members = notes
	}
	if len(members) != 1 {
		return file, fmt.Errorf("it holds %d files and is no .xlsx workbook; unpack it, or save it as .xlsx or CSV", len(members))
	}
	data, err := readMember(members[0])
	return File{path.Base(members[0].Name), data}, err
}

func readMember(member *zip.File) ([]byte, error) {
	if member.UncompressedSize64 > MaxUnpacked {
		return nil, errTooLarge
	}
	r, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	return inflate(r, int(min(member.UncompressedSize64, 1<<24)))
}
