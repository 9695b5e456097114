package hub_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"cascadelab/engine/scenario"
)

// A client makes requests of a hub for one test.
type client struct {
	*testing.T
	url string
}

type answer struct {
	status int
	header http.Header
	text   string
	fields struct {
		ID, Code, Key, Title, Link, Error, Hub string
		IDs                                    []string
		HandIns                                []struct{ ID, Student, Text, At string }
	}
}

// send takes further headers as names and values in turn. It is safe in any goroutine.
func (c client) send(method, path, secret, body string, headers ...string) (got answer) {
	c.Helper()
	request, _ := http.NewRequest(method, c.url+"api/"+path, strings.NewReader(body))
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Close = true // a server may drop a connection whose body it refused
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.Errorf("%s %s: %v", method, path, err)
		return got
	}
	text, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	got.status, got.header, got.text = response.StatusCode, response.Header, string(text)
	_ = json.Unmarshal(text, &got.fields) // some answers are plain text
	return got
}

func (c client) expect(status int, method, path, secret, body string, headers ...string) answer {
	c.Helper()
	got := c.send(method, path, secret, body, headers...)
	if got.status != status {
		c.Fatalf("%s %s: status %d, want %d: %.200s", method, path, got.status, status, got.text)
	}
	return got
}

// open returns the path of a new class, and its key.
func (c client) open() (path, key string) {
	c.Helper()
	opened := c.expect(200, "POST", "classes", "", `{"title": "Week 3 <é>", "link": "`+link("exercise")+`"}`).fields
	return "classes/" + opened.Code, opened.Key
}

// link returns the fragment of a scenario with the given name.
func link(name string) string {
	s := scenario.New(scenario.Network{Title: "Karate club", Source: "karate"})
	s.Name = name
	fragment, err := (&scenario.Whole{Scenario: s}).Link()
	if err != nil {
		panic(err)
	}
	return fragment
}
