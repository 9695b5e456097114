package hub

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"cascadelab/engine/scenario"
)

const (
	linkIDLength = 12   // 60 bits
	wrapping     = 4096 // room in a request for what surrounds a link
)

// fragmentOf returns the fragment of a link, or of a fragment, if it holds a scenario.
func (h *hub) fragmentOf(link string) (string, error) {
	fragment := strings.TrimSpace(link[strings.IndexByte(link, '#')+1:])
	if len(fragment) > h.limits.LinkLength {
		return "", tooLarge("link")
	}
	if _, err := scenario.ParseLink(fragment); err != nil {
		return "", refuse(http.StatusBadRequest, "%v", err)
	}
	return fragment, nil
}

func (h *hub) addLink(r *http.Request) (any, error) {
	if err := h.allow(AddLink, addressOf(r)); err != nil {
		return nil, err
	}
	body, err := readBody(r, "link", h.limits.LinkLength+wrapping)
	if err != nil {
		return nil, err
	}
	fragment, err := h.fragmentOf(body)
	if err != nil {
		return nil, err
	}
	id := digest(fragment)[:linkIDLength]
	// Looking first spares the writes, of which KV allows few.
	stored, err := h.store.Get("links/" + id)
	switch {
	case errors.Is(err, ErrAbsent):
		err = h.store.Put("links/"+id, fragment, time.Time{})
	case err == nil && stored != fragment:
		err = refuse(http.StatusConflict, "another link has the same id; change anything in the scenario, and try again")
	}
	return object{"id": id}, err
}

func (h *hub) getLink(r *http.Request) (any, error) {
	unknown := refuse(http.StatusNotFound, "this hub has no such short link; check it for a slip, or ask for the full link")
	id := typed(r.PathValue("id"))
	if !isName(id, linkIDLength) {
		return nil, unknown
	}
	fragment, err := h.store.Get("links/" + id)
	if errors.Is(err, ErrAbsent) {
		return nil, unknown
	}
	return fragment, err
}
