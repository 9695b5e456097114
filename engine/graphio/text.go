package graphio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"path"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxUnpacked is the size in bytes past which a compressed file is not unpacked.
const MaxUnpacked = 1 << 30

const (
	gzipMagic = "\x1f\x8b"
	zipMagic  = "PK\x03\x04"
)

// foreign lists the first bytes of files that people bring and that cannot be read.
var foreign = [][2]string{
	{"\xd0\xcf\x11\xe0", "an old or password-protected Excel workbook; save it as .xlsx or CSV"},
	{zipMagic, "a workbook or a zip archive, and plain text is needed here"},
	{"BZh91AY", "a bzip2 archive; unpack it first"},
	{"\xfd7zXZ", "an xz archive; unpack it first"},
	{"7z\xbc\xaf", "a 7z archive; unpack it first"},
	{"%PDF-", "a PDF document"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
	{`{\rtf`, "rich text; save it as plain text"},
	{"version https://git-lfs", "a Git LFS pointer; download the file that it points to"},
}

// Text returns the text of a file, which may be gzipped or zipped. The text is UTF-8,
// or UTF-16 if a byte-order mark says so. The mark is dropped and every line ends in
// "\n" alone. An error names the file and the cause. The text may share the file's
// bytes, which must then stay as they are.
func Text(file File) (string, error) {
	file, unpacked, err := unpack(file)
	if err != nil {
		return "", err
	}
	return decode(file, unpacked)
}

// decode returns the text of a file. If its bytes were unpacked they are ours, and may be changed.
func decode(file File, unpacked bool) (string, error) {
	for _, kind := range foreign {
		if hasMagic(file.Data, kind[0]) {
			return "", fmt.Errorf("%s is %s", file.title(), kind[1])
		}
	}
	data, own := file.Data, unpacked
	if len(data) > 0 && data[0] >= utf8.RuneSelf { // it may be a byte-order mark
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return "", fmt.Errorf("%s: %w", file.title(), err)
		}
		own = true
	}
	text := asText(unixLines(data, own))
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("%s, line %d: a zero byte, so this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8", file.title(), lineAt(text, at))
	}
	if !utf8.ValidString(text) {
		for at, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
				return "", fmt.Errorf(`%s, line %d: the text is not in the UTF-8 encoding; save it as UTF-8 (in Excel, "CSV UTF-8")`, file.title(), lineAt(text, at))
			}
		}
	}
	return text, nil
}

func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// unixLines turns CRLF and CR into LF, in place or in a copy.
func unixLines(data []byte, inPlace bool) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	out := data
	if !inPlace {
		out = make([]byte, len(data))
	}
	kept := 0
	for at := 0; at < len(data); {
		// Once enough is dropped for a whole word to fit behind, copy words, each up to a CR.
		for at+8 < len(data) && kept+8 <= at {
			word := binary.LittleEndian.Uint64(data[at:])
			binary.LittleEndian.PutUint64(out[kept:], word)
			plain := bits.TrailingZeros64(zeroBytes(word^'\r'*eachByte)) / 8
			if kept, at = kept+plain, at+plain; plain < 8 {
				break
			}
		}
		if c := data[at]; c != '\r' {
			out[kept], kept = c, kept+1
		} else if out[kept], kept = '\n', kept+1; at+1 < len(data) && data[at+1] == '\n' {
			at++
		}
		at++
	}
	return out[:kept]
}

func lineAt(text string, offset int) int { return 1 + countLines(text[:offset]) }

func hasMagic(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// title returns what messages call the file.
func (f File) title() string {
	if f.Name == "" {
		return "the file"
	}
	return f.Name
}

// extension returns the lower-case end of the file's name, without its dot or any ".gz".
func (f File) extension() string {
	return strings.TrimPrefix(path.Ext(strings.TrimSuffix(strings.ToLower(f.Name), ".gz")), ".")
}

// unpack undoes gzip, and takes the data out of a zip archive that is no workbook.
func unpack(file File) (_ File, unpacked bool, err error) {
	if unpacked = hasMagic(file.Data, gzipMagic); unpacked {
		file.Data, err = gunzip(file.Data)
	}
	if err == nil && hasMagic(file.Data, zipMagic) {
		file, err = unzip(file)
	}
	if err != nil {
		err = fmt.Errorf("%s cannot be unpacked: %w", file.title(), err)
	}
	return file, unpacked, err
}

var errTooLarge = fmt.Errorf("it declares more than %d MB, the most that can be read", MaxUnpacked>>20)

func gunzip(data []byte) ([]byte, error) {
	z, err := gzip.NewReader(bytes.NewBuffer(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	// The last four bytes give the size, unless the file was cut short. Deflate
	// shrinks nothing by more than 1032 to 1.
	declared := int(binary.LittleEndian.Uint32(data[len(data)-4:]))
	if declared > MaxUnpacked && declared <= 1032*len(data) {
		return nil, fmt.Errorf("%w, or it is cut short", errTooLarge)
	}
	return inflate(z, min(declared, 16*len(data)))
}

func inflate(r io.Reader, expected int) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, min(expected, MaxUnpacked)+bytes.MinRead))
	if _, err := out.ReadFrom(io.LimitReader(r, MaxUnpacked+1)); err != nil {
		return nil, fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	if out.Len() > MaxUnpacked {
		return nil, errTooLarge
	}
	return out.Bytes(), nil
}
