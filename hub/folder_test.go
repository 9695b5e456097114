package hub_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// testdata/data is a folder of version 1, whose class expires in the year 2999.
func TestVersion1FolderOpens(t *testing.T) {
	const key, code, linkID = "3ggkr3jx48sejh365fpbz4hm", "w7httk1s", "bh753sws9sc2"
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/data")); err != nil {
		t.Fatal(err)
	}
	c := onDisk(t, folder, 1<<20)
	fragment := c.expect(200, "GET", "links/"+linkID, "", "").text
	if id := c.expect(200, "POST", "links", "", fragment).fields.ID; id != linkID {
		t.Errorf("the link's id has become %s", id)
	}
	if class := c.expect(200, "GET", "classes/"+code, "", "").fields; class.Title != "Week 3" || class.Link != fragment {
		t.Errorf("the class is %+v", class)
	}
	handIns := "classes/" + c.expect(200, "GET", "board", key, "").fields.Code + "/handins"
	c.expect(200, "POST", handIns, "token", "second")
	ids := c.expect(200, "GET", handIns, key, "").fields.IDs
	got := c.expect(200, "GET", handIns+"/"+strings.Join(ids, ","), key, "").fields.HandIns
	if len(got) != 2 || got[0].Student != got[1].Student || got[0].Text != "first" && got[1].Text != "first" {
		t.Errorf("the hand-ins are %+v", got)
	}
}

func TestOnDiskCountsAreExactAndDeletingLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	c := onDisk(t, folder, 1<<20)
	class, key := c.open()
	var accepted atomic.Int32
	var students sync.WaitGroup
	for i := range limits.ClassHandIns + 4 {
		students.Go(func() {
			if c.send("POST", class+"/handins", "", fmt.Sprint(i)).status == 200 {
				accepted.Add(1)
			}
		})
	}
	students.Wait()
	files, _ := filepath.Glob(folder + "/v1/handins/*/*")
	if len(files) != limits.ClassHandIns || int(accepted.Load()) != len(files) {
		t.Errorf("%d were accepted and %d stored, with a limit of %d", accepted.Load(), len(files), limits.ClassHandIns)
	}
	c.expect(200, "DELETE", class, key, "")
	for _, pattern := range []string{"handins/*/*", "classes/*", "exercises/*"} {
		if left, _ := filepath.Glob(folder + "/v1/" + pattern); len(left) > 0 {
			t.Errorf("deleting the class left %v", left)
		}
	}
}

func TestAFullHubSaysSo(t *testing.T) {
	c := onDisk(t, t.TempDir(), 4096)
	c.expect(507, "POST", "classes", "", `{"link": "`+link("exercise")+`"}`)
	c.expect(200, "POST", "links", "", link("one")) // the class that failed has given its room back
	c.expect(507, "POST", "links", "", link("two"))
}
