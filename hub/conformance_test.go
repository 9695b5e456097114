package hub_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cascadelab/hub"
	"cascadelab/hub/disk"
)

// Small limits, so that the suite reaches them in few requests.
var (
	limits = hub.Limits{LinkLength: 3000, HandInBytes: 500, Classes: 10, ClassHandIns: 12, StudentHandIns: 3, ClassSeconds: 3600, Batch: 12}
	rates  = map[hub.Action]int{hub.AddLink: 16, hub.OpenClass: 24, hub.HandIn: 16}
)

func onDisk(t *testing.T, folder string, capacity int64) client {
	store, err := disk.Open(folder, capacity)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(hub.New(store, hub.PerMinute(rates), limits))
	t.Cleanup(func() {
		server.Close()
		_ = store.Close()
	})
	return client{t, server.URL + "/"}
}

func TestOnDisk(t *testing.T) { conform(onDisk(t, t.TempDir(), 1<<20)) }

func TestAsWorker(t *testing.T) {
	for _, path := range []string{"../dist/edge/app.wasm", "../edge/node_modules/miniflare", "../edge/local.js", "../edge/wrangler.json"} {
		if _, err := os.Stat(path); err != nil { // this also ties Go's cached result to these files
			t.Skipf("%s is absent; ./build.sh test builds the Worker and installs miniflare", path)
		}
	}
	settings, _ := json.Marshal(map[string]any{"limits": limits, "rates": rates})
	node := exec.Command("node", "../edge/local.js", string(settings))
	node.Stderr = os.Stderr
	input, _ := node.StdinPipe()
	output, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = input.Close()
		_ = node.Wait()
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "http://127.0.0.1:") {
		t.Fatalf("miniflare did not start: %q, %v", line, err)
	}
	c := client{t, strings.TrimSpace(line)}
	conform(c)

	page, err := http.Get(c.url)
	if err != nil {
		t.Fatal(err)
	}
	if _ = page.Body.Close(); page.StatusCode != 200 || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
		t.Errorf("the site is not served beside the hub: %s", page.Status)
	}
}

// conform is the suite that every hub must pass. Its last two parts use up the hub's limits.
func conform(c client) {
	for _, part := range []struct {
		name string
		test func(client)
	}{
		{"describes itself", describes}, {"short links", shortLinks}, {"bad links", badLinks},
		{"a class", aClass}, {"only the key", onlyTheKey}, {"bad classes", badClasses}, {"limits on hand-ins", handInLimits},
		{"all at once", allAtOnce}, {"expiry", expiry}, {"other sites", otherSites},
		{"number of classes", numberOfClasses}, {"rates", rateLimits},
	} {
		c.Run(part.name, func(t *testing.T) { part.test(client{t, c.url}) })
	}
}

func describes(c client) {
	got := c.expect(200, "GET", "hub", "", "")
	var told struct{ Limits hub.Limits }
	if err := json.Unmarshal([]byte(got.text), &told); err != nil || got.fields.Hub != "cascadelab" || told.Limits != limits {
		c.Errorf("api/hub is %s", got.text)
	}
	c.expect(404, "GET", "nothing", "", "")
	c.expect(405, "GET", "links", "", "")
	c.expect(405, "GET", "classes", "", "")
}

func shortLinks(c client) {
	fragment := link("one")
	id := c.expect(200, "POST", "links", "", fragment).fields.ID
	for _, same := range []string{fragment, "#" + fragment + "\r\n", "https://example.org/lab/#" + fragment} {
		if again := c.expect(200, "POST", "links", "", same).fields.ID; again != id {
			c.Errorf("%q has the id %s, not %s", same, again, id)
		}
	}
	if c.expect(200, "POST", "links", "", link("two")).fields.ID == id {
		c.Error("two scenarios have one id")
	}
	got := c.expect(200, "GET", "links/"+strings.ToUpper(id), "", "")
	if got.text != fragment || !strings.HasPrefix(got.header.Get("Content-Type"), "text/plain") || got.header.Get("X-Content-Type-Options") != "nosniff" {
		c.Errorf("got %q with %v", got.text, got.header)
	}
	c.expect(405, "PUT", "links/"+id, "", link("two"))
	for _, unknown := range []string{"000000000000", "short", "..%2Fclasses"} {
		c.expect(404, "GET", "links/"+unknown, "", "")
	}
}

func badLinks(c client) {
	fragment := link("three")
	for _, bad := range []string{"", "<script>alert(1)</script>", "v1.AAAA", fragment[:len(fragment)-9], "v2" + fragment[2:]} {
		if c.expect(400, "POST", "links", "", bad).fields.Error == "" {
			c.Errorf("%q is refused without a reason", bad)
		}
	}
	c.expect(400, "POST", "links", "", strings.Repeat("A", limits.LinkLength))
	c.expect(413, "POST", "links", "", strings.Repeat("A", limits.LinkLength+1))
	c.expect(413, "POST", "links", "", "v1."+strings.Repeat("A", 3*limits.LinkLength))
}

func aClass(c client) {
	class, key := c.open()
	code := strings.TrimPrefix(class, "classes/")
	joined := c.expect(200, "GET", "classes/"+strings.ToUpper(code[:4]+"-"+code[4:]), "", "")
	if joined.fields.Title != "Week 3 <é>" || joined.fields.Link != link("exercise") || strings.Contains(strings.ToLower(joined.text), `"key`) {
		c.Errorf("a student sees %s", joined.text)
	}
	if found := c.expect(200, "GET", "board", key, "").fields.Code; found != code {
		c.Errorf("the key finds %q, not %q", found, code)
	}
	if empty := c.expect(200, "GET", class+"/handins", key, "").text; empty != `{"ids":[]}` {
		c.Errorf("a new class lists %s", empty)
	}

	// The third is the first again, from somebody else. The last is what KV's library returns for no value.
	texts, tokens := []string{"Zoë: 1,2", "Zoë: 3,4\n", "Zoë: 1,2", "<null>"}, []string{"zoe", "zoe", "mallory", ""}
	var ids []string
	for i, text := range texts {
		ids = append(ids, c.expect(200, "POST", class+"/handins", tokens[i], text).fields.ID)
	}
	got := c.expect(200, "GET", class+"/handins/"+strings.Join(ids, ","), key, "").fields.HandIns
	if len(got) != len(texts) {
		c.Fatalf("got %v", got)
	}
	for i, one := range got {
		if _, err := time.Parse(time.RFC3339, one.At); err != nil || one.Text != texts[i] || (one.Student == got[0].Student) != (i < 2) {
			c.Errorf("hand-in %d is %+v", i, one)
		}
	}
	// What a hand-in's id shows of its student is of no use as a token.
	posing := c.expect(200, "POST", class+"/handins", got[0].Student, "Zoë: 9").fields.ID
	if strings.Contains(posing, got[0].Student) {
		c.Error("one student passed for another")
	}
	c.expect(405, "PUT", class+"/handins/"+ids[0], "zoe", "Zoë: 9")
	c.expect(405, "POST", class+"/handins/"+ids[0], "zoe", "Zoë: 9")

	c.expect(200, "DELETE", class+"/handins/"+ids[2]+","+posing, key, "")
	if left := c.expect(200, "GET", class+"/handins", key, "").fields.IDs; len(left) != 3 || slices.Contains(left, ids[2]) || !slices.IsSorted(left) {
		c.Errorf("after deleting, the class lists %v", left)
	}
	if gone := c.expect(200, "GET", class+"/handins/"+ids[2], key, "").fields.HandIns; len(gone) != 0 {
		c.Errorf("a deleted hand-in is still there: %v", gone)
	}
	c.expect(200, "DELETE", class, key, "")
	c.expect(404, "GET", class, "", "")
	c.expect(404, "GET", class+"/handins/"+ids[0], key, "")
	c.expect(404, "POST", class+"/handins", "zoe", "late")
}

func onlyTheKey(c client) {
	class, key := c.open()
	other, otherKey := c.open()
	id := c.expect(200, "POST", class+"/handins", "ann", "secret answer").fields.ID
	for secret, status := range map[string]int{"": 401, "ann": 403, otherKey: 403, strings.TrimPrefix(class, "classes/"): 403} {
		c.expect(status, "GET", class+"/handins", secret, "")
		c.expect(status, "GET", class+"/handins/"+id, secret, "")
		c.expect(status, "DELETE", class+"/handins/"+id, secret, "")
		c.expect(status, "DELETE", class, secret, "")
	}
	c.expect(404, "GET", "board", "ann", "")
	c.expect(400, "GET", other+"/handins/..%2F"+strings.TrimPrefix(class, "classes/")+"%2F"+id, otherKey, "")
	if got := c.expect(200, "GET", other+"/handins/"+id, otherKey, "").fields.HandIns; len(got) != 0 {
		c.Errorf("another class's key read %v", got)
	}
	if got := c.expect(200, "GET", class+"/handins/"+id, key, ""); len(got.fields.HandIns) != 1 || got.header.Get("Cache-Control") != "no-store" {
		c.Errorf("the key reads %s with %v", got.text, got.header)
	}
}

func badClasses(c client) {
	with := func(more string) string { return `{"link": "` + link("exercise") + `", ` + more + `}` }
	for _, bad := range []string{"", `{"link": "nonsense"}`, with(`"seconds": 3601`), with(`"seconds": 0`), with(`"title": "` + strings.Repeat("é", 201) + `"`)} {
		c.expect(400, "POST", "classes", "", bad)
	}
	c.expect(413, "POST", "classes", "", `{"link": "`+strings.Repeat("A", limits.LinkLength+1)+`"}`)
	c.expect(404, "GET", "classes/00000000", "", "")
	c.expect(404, "POST", "classes/..%2Flinks/handins", "", "text")
}

func handInLimits(c client) {
	class, key := c.open()
	c.expect(400, "POST", class+"/handins", "", " \n")
	c.expect(400, "POST", class+"/handins", "", "\xff\xfe")
	c.expect(413, "POST", class+"/handins", "", strings.Repeat("A", limits.HandInBytes+1))
	var id string
	for range limits.StudentHandIns {
		id = c.expect(200, "POST", class+"/handins", "keen", strings.Repeat("A", limits.HandInBytes)).fields.ID
	}
	c.expect(409, "POST", class+"/handins", "keen", "again")
	c.expect(200, "POST", class+"/handins", "another", "first")
	c.expect(400, "GET", class+"/handins/"+strings.Repeat(id+",", limits.Batch)+id, key, "")
}

func allAtOnce(c client) {
	class, key := c.open()
	ids := make([]string, limits.ClassHandIns)
	var students sync.WaitGroup
	for i := range ids {
		students.Go(func() { ids[i] = c.send("POST", class+"/handins", fmt.Sprint("token", i), fmt.Sprint(i)).fields.ID })
	}
	students.Wait()
	if listed := c.expect(200, "GET", class+"/handins", key, "").fields.IDs; !slices.Equal(listed, slices.Sorted(slices.Values(ids))) {
		c.Fatalf("listed %v, want %v", listed, ids)
	}
	for i, one := range c.expect(200, "GET", class+"/handins/"+strings.Join(ids, ","), key, "").fields.HandIns {
		if one.Text != fmt.Sprint(i) {
			c.Errorf("hand-in %d is %q", i, one.Text)
		}
	}
	c.expect(409, "POST", class+"/handins", "late", "one too many")
}

func expiry(c client) {
	opened := c.expect(200, "POST", "classes", "", `{"seconds": 1, "link": "`+link("exercise")+`"}`).fields
	time.Sleep(time.Second + 10*time.Millisecond)
	c.expect(404, "GET", "classes/"+opened.Code, "", "")
	c.expect(404, "POST", "classes/"+opened.Code+"/handins", "", "late")
	c.expect(404, "GET", "classes/"+opened.Code+"/handins", opened.Key, "")
}

func otherSites(c client) {
	c.expect(403, "POST", "links", "", link("one"), "Sec-Fetch-Site", "cross-site")
	// Over plain http, browsers send only the origin.
	c.expect(403, "POST", "links", "", link("one"), "Origin", "http://example.org")
	c.expect(200, "POST", "links", "", link("one"), "Origin", strings.TrimSuffix(c.url, "/"))
}

// until repeats a request until it gets the status, and fails after so many tries.
func (c client) until(status, tries int, path, body string) answer {
	c.Helper()
	for range tries {
		if got := c.send("POST", path, "", body); got.status == status {
			return got
		}
	}
	c.Fatalf("POST %s: no status %d in %d tries", path, status, tries)
	return answer{}
}

func numberOfClasses(c client) {
	class, key := c.open()
	c.until(409, limits.Classes, "classes", `{"link": "`+link("exercise")+`"}`)
	c.expect(200, "DELETE", class, key, "")
}

// A count may start afresh once during the tries, hence twice the rate.
func rateLimits(c client) {
	class, _ := c.open()
	if c.until(429, 2*rates[hub.HandIn]+1, class+"/handins", "").header.Get("Retry-After") == "" {
		c.Error("there is no Retry-After")
	}
	c.until(429, 2*rates[hub.AddLink]+1, "links", "")
	c.until(429, 2*rates[hub.OpenClass]+1, "classes", "")
}
