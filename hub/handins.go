package hub

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A hand-in's id is TIME-STUDENT-RANDOM, so that a listing gives the order of arrival and each
// student's count. The hub chooses it and never writes it twice: nobody can replace a hand-in.
const (
	timeLength    = 13 // digits of Unix milliseconds
	studentLength = 12
	randomLength  = 8
)

type handIn struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
	// Student is the same for hand-ins that came with the same token, which it does not reveal.
	Student string `json:"student"`
	Text    string `json:"text"`
}

// parseID returns what an id says of its hand-in.
func parseID(id string) (handIn, bool) {
	parts := strings.Split(id, "-")
	if len(parts) != 3 || !isName(parts[0], timeLength) || !isName(parts[1], studentLength) || !isName(parts[2], randomLength) {
		return handIn{}, false
	}
	milliseconds, err := strconv.ParseInt(parts[0], 10, 64)
	return handIn{ID: id, At: time.UnixMilli(milliseconds).UTC(), Student: parts[1]}, err == nil
}

func (h *hub) addHandIn(r *http.Request) (any, error) {
	c, err := h.class(r.PathValue("code"))
	if err != nil {
		return nil, err
	}
	if err := h.allow(HandIn, c.code()); err != nil {
		return nil, err
	}
	text, err := readBody(r, "hand-in", h.limits.HandInBytes)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" || !utf8.ValidString(text) {
		return nil, refuse(http.StatusBadRequest, "a hand-in is text in UTF-8, and is not empty")
	}
	student := randomName(studentLength)
	if token := secretOf(r); token != "" {
		student = digest(c.code() + token)[:studentLength]
	}
	id := fmt.Sprintf("%0*d-%s-%s", timeLength, time.Now().UnixMilli(), student, randomName(randomLength))
	return object{"id": id, "student": student, "title": c.Title}, h.add(c.folder(), id, text, c.Expires, func(ids map[string]bool) error {
		if len(ids) >= h.limits.ClassHandIns {
			return refuse(http.StatusConflict, "this class has %d hand-ins, the most that it can hold; give your lecturer the code or the file", len(ids))
		}
		own := 0
		for other := range ids {
			if strings.Contains(other, student) {
				own++
			}
		}
		if own >= h.limits.StudentHandIns {
			return refuse(http.StatusConflict, "you have handed in %d times, the most that one student may", own)
		}
		return nil
	})
}

func (h *hub) listHandIns(r *http.Request) (any, error) {
	c, err := h.ownClass(r, r.PathValue("code"))
	if err != nil {
		return nil, err
	}
	names, err := h.store.List(c.folder())
	ids := []string{}
	for _, name := range names {
		if _, ok := parseID(name); ok {
			ids = append(ids, name)
		}
	}
	return object{"ids": ids}, err
}

// named returns the class of a request with its key, and the ids in its path.
func (h *hub) named(r *http.Request) (*class, []string, error) {
	c, err := h.ownClass(r, r.PathValue("code"))
	if err != nil {
		return nil, nil, err
	}
	ids := strings.Split(r.PathValue("ids"), ",")
	if len(ids) > h.limits.Batch {
		return nil, nil, refuse(http.StatusBadRequest, "one request may name up to %d hand-ins, not %d", h.limits.Batch, len(ids))
	}
	for _, id := range ids {
		if _, ok := parseID(id); !ok {
			return nil, nil, refuse(http.StatusBadRequest, "%.50q is not the id of a hand-in", id)
		}
	}
	return c, ids, nil
}

// getHandIns leaves out those that are not there: on KV, a listing may be ahead of the values, or behind.
func (h *hub) getHandIns(r *http.Request) (any, error) {
	c, ids, err := h.named(r)
	if err != nil {
		return nil, err
	}
	found := []handIn{}
	for _, id := range ids {
		one, _ := parseID(id)
		switch one.Text, err = h.store.Get(c.folder() + "/" + id); {
		case err == nil:
			found = append(found, one)
		case !errors.Is(err, ErrAbsent):
			return nil, err
		}
	}
	return object{"handins": found}, nil
}

func (h *hub) deleteHandIns(r *http.Request) (any, error) {
	c, ids, err := h.named(r)
	if err != nil {
		return nil, err
	}
	return object{}, h.remove(c, ids)
}

func (h *hub) remove(c *class, ids []string) error {
	for _, id := range ids {
		if err := h.store.Delete(c.folder() + "/" + id); err != nil {
			return err
		}
	}
	return nil
}
