package hub

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	codeLength = 8  // 40 bits
	keyLength  = 24 // 120 bits
	maxTitle   = 200
)

// A class is stored under "classes/CODE". Its link stands apart, under "exercises/CODE",
// since it may be large and a hand-in does not need it.
type class struct {
	Title   string    `json:"title"`
	Expires time.Time `json:"expires"`
	// KeyDigest starts with the join code, so that the key alone finds its class.
	KeyDigest string `json:"keyDigest"`
}

func (c *class) code() string   { return c.KeyDigest[:codeLength] }
func (c *class) folder() string { return "handins/" + c.code() }

// public returns what anyone with the join code may know.
func (c *class) public() object {
	return object{"code": c.code(), "title": c.Title, "expires": c.Expires}
}

func randomName(length int) string {
	random := make([]byte, length)
	_, _ = rand.Read(random) // never fails
	return letters.EncodeToString(random)[:length]
}

// secretOf returns the lecturer's key or the student's token. Neither goes in an address, which logs keep.
func secretOf(r *http.Request) string {
	secret, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return secret
}

type opening struct {
	Title   string `json:"title"`
	Link    string `json:"link"`
	Seconds int    `json:"seconds"`
}

func (h *hub) readOpening(r *http.Request) (opening, error) {
	asked := opening{Seconds: h.limits.ClassSeconds}
	body, err := readBody(r, "class", h.limits.LinkLength+wrapping)
	switch {
	case err != nil:
	case json.Unmarshal([]byte(body), &asked) != nil:
		err = refuse(http.StatusBadRequest, `a class is opened with JSON such as {"title": "Week 3", "link": "v1.…", "seconds": 3600}`)
	case utf8.RuneCountInString(asked.Title) > maxTitle:
		err = refuse(http.StatusBadRequest, "a class's title may have up to %d characters", maxTitle)
	case asked.Seconds < 1 || asked.Seconds > h.limits.ClassSeconds:
		err = refuse(http.StatusBadRequest, "a class may last from 1 to %d seconds, not %d", h.limits.ClassSeconds, asked.Seconds)
	default:
		asked.Link, err = h.fragmentOf(asked.Link)
	}
	return asked, err
}

func (h *hub) openClass(r *http.Request) (any, error) {
	if err := h.allow(OpenClass, addressOf(r)); err != nil {
		return nil, err
	}
	asked, err := h.readOpening(r)
	if err != nil {
		return nil, err
	}
	key := randomName(keyLength)
	expires := time.Now().UTC().Add(time.Duration(asked.Seconds) * time.Second).Truncate(time.Millisecond)
	c := &class{Title: asked.Title, Expires: expires, KeyDigest: digest(key)}
	err = h.add("classes", c.code(), toJSON(c), expires, func(codes map[string]bool) error {
		if codes[c.code()] {
			return refuse(http.StatusConflict, "the join code that was drawn is taken; try again")
		}
		if len(codes) >= h.limits.Classes {
			return refuse(http.StatusConflict, "this hub has %d open classes, the most that it allows; delete one, or wait until one expires", len(codes))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := h.store.Put("exercises/"+c.code(), asked.Link, expires); err != nil {
		return nil, errors.Join(err, h.store.Delete("classes/"+c.code()))
	}
	opened := c.public()
	opened["key"] = key
	return opened, nil
}

var errNoClass = refuse(http.StatusNotFound, "there is no such class: the code has a slip in it, or the class has expired or been deleted")

// class checks the expiry itself, since a store may be late to forget.
func (h *hub) class(code string) (*class, error) {
	if code = typed(code); !isName(code, codeLength) {
		return nil, errNoClass
	}
	text, err := h.store.Get("classes/" + code)
	if errors.Is(err, ErrAbsent) {
		return nil, errNoClass
	} else if err != nil {
		return nil, err
	}
	var c class
	if json.Unmarshal([]byte(text), &c) != nil || !strings.HasPrefix(c.KeyDigest, code) {
		return nil, fmt.Errorf("classes/%s is damaged", code)
	}
	if time.Now().After(c.Expires) {
		return nil, errNoClass
	}
	return &c, nil
}

// ownClass returns a class if the request has its key.
func (h *hub) ownClass(r *http.Request, code string) (*class, error) {
	key := typed(secretOf(r))
	if key == "" {
		return nil, refuse(http.StatusUnauthorized, "this needs the class's secret key")
	}
	c, err := h.class(code)
	if err == nil && subtle.ConstantTimeCompare([]byte(digest(key)), []byte(c.KeyDigest)) != 1 {
		return nil, refuse(http.StatusForbidden, "this is not the class's secret key")
	}
	return c, err
}

func (h *hub) getClass(r *http.Request) (any, error) {
	c, err := h.class(r.PathValue("code"))
	if err != nil {
		return nil, err
	}
	found := c.public()
	if found["link"], err = h.store.Get("exercises/" + c.code()); errors.Is(err, ErrAbsent) {
		return nil, errNoClass
	}
	return found, err
}

// findClass tells a lecturer who has only the key which class it opens.
func (h *hub) findClass(r *http.Request) (any, error) {
	c, err := h.ownClass(r, digest(typed(secretOf(r)))[:codeLength])
	if errors.Is(err, errNoClass) {
		return nil, refuse(http.StatusNotFound, "this key opens no class: it has a slip in it, or the class has expired or been deleted")
	} else if err != nil {
		return nil, err
	}
	return c.public(), nil
}

// deleteClass deletes the class first, so that nothing more arrives. If it is cut short, the
// rest is out of everybody's reach, and expires.
func (h *hub) deleteClass(r *http.Request) (any, error) {
	c, err := h.ownClass(r, r.PathValue("code"))
	if err != nil {
		return nil, err
	}
	for _, folder := range []string{"classes", "exercises"} {
		if err := h.store.Delete(folder + "/" + c.code()); err != nil {
			return nil, err
		}
	}
	ids, err := h.store.List(c.folder())
	if err != nil {
		return nil, err
	}
	return object{}, h.remove(c, ids)
}
