//go:build !core

package exercise

import (
	"fmt"
	"strings"
	"testing"

	"cascadelab/engine/graphio"
	"cascadelab/internal/testfiles"
)

// workbook has a sheet for each text, whose lines are rows of cells between commas.
func workbook(sheets ...string) string {
	var members []string
	listed, related := "", ""
	for i, sheet := range sheets {
		rows := ""
		for r, line := range strings.Split(sheet, "\n") {
			cells := strings.ReplaceAll(line, ",", `</t></is></c><c t="inlineStr"><is><t>`)
			rows += fmt.Sprintf(`<row r="%d"><c t="inlineStr"><is><t>%s</t></is></c></row>`, r+1, cells)
		}
		listed += fmt.Sprintf(`<sheet name="S%d" id="%[1]d"/>`, i+1)
		related += fmt.Sprintf(`<Relationship Id="%d" Type="x/worksheet" Target="%[1]d.xml"/>`, i+1)
		members = append(members, fmt.Sprintf("xl/%d.xml", i+1), "<sheetData>"+rows+"</sheetData>")
	}
	return testfiles.Zipped(append(members, "xl/workbook.xml", "<sheets>"+listed+"</sheets>", "xl/_rels/workbook.xml.rels", "<r>"+related+"</r>")...)
}

func TestCollectFindsHandInsInWhatPeopleSend(t *testing.T) {
	a, b := codeOf(t, "A", []any{"Oak", "Willow"}), codeOf(t, "B", []any{"Elm"})
	word := testfiles.Zipped("[Content_Types].xml", "", "word/document.xml", "<w:p><w:r><w:t>"+b[:2]+"</w:t></w:r><w:r><w:t>"+b[2:]+"</w:t></w:r></w:p><w:p><w:t>Thanks</w:t></w:p>")
	for _, c := range []struct{ form, data, want string }{
		{"a form's CSV", "Time,Email,Code\r\n9:00,a@x.example," + a + "\r\n9:01,c@x.example,\r\n9:02,\"" + b + "\",b@x.example\r\n",
			"A f, line 2 a@x.example|B f, line 4 b@x.example"},
		{"Windows-1252", "Zo\xeb;" + a + "\r" + b, "A f, line 1|B f, line 2"},
		{"a quoted-printable mail", a[:30] + "=\n" + a[30:], "A f, line 1"},
		{"sheets, and a code above the table", workbook(a+"\n\nname,code\nB,"+b, "Read me", "name,code\nA,"+a),
			"A f, sheet S1, line 1|B f, sheet S1, line 4|A f, sheet S3, line 2"},
		{"an OpenDocument sheet", testfiles.Zipped("mimetype", "", "content.xml", "<table-row><p>a@x.example</p><p>"+a+"</p></table-row><table-row><p>"+b+"</p></table-row>"),
			"A f, line 1 a@x.example|B f, line 2"},
		{"all submissions", testfiles.Zipped("A/text.html", "<p>"+a+"</p>", "B/b.docx", word, "C/c.pdf", "%PDF-1.7", "__MACOSX/._x", "\x00"),
			"A f/A/text.html|B f/B/b.docx, line 1|! f/C/c.pdf"},
		{"a workbook without codes", workbook("", "x"), "! f"},
		{"a zip cut short", word[:60], "! f"},
		{"nested archives", testfiles.Zipped("1", testfiles.Zipped("2", testfiles.Zipped("a", a))), "! f/1/2"},
		{"a zip of too much", testfiles.Zipped("a", strings.Repeat(" ", maxUnpacked+1)), "! f"},
	} {
		entries, _ := Collect(graphio.File{Name: "f", Data: []byte(c.data)})
		var got []string
		for _, e := range entries {
			if e.Err != nil {
				e.Name = "!"
			}
			got = append(got, strings.TrimSpace(e.Name+" "+e.Source+" "+e.Email))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, want %q", c.form, got, c.want)
		}
	}
}
