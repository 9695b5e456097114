package sheet

import "testing"

func TestFormulasStayText(t *testing.T) {
	s := Sheet{
		Facts:  [][2]string{{"name", "=cmd|x"}},
		Tables: []Table{{Header: []string{"id", "value"}, Rows: [][]string{{"@SUM(A1)", "-1.5"}, {" +1+1", "-inf"}, {`a,"b"`, ""}}}},
	}
	want := "id,value\n'@SUM(A1),-1.5\n' +1+1,'-inf\n\"a,\"\"b\"\"\",\n\nfield,value\nname,'=cmd|x\n"
	if got := string(s.CSV()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
