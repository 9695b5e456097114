//go:build core

package graphio

// The readers that need XML, zip or a grammar weigh too much for the first download.

func (*builder) readNested(_, _ string) error { return ErrNotInCore }

func detectXML(string) (string, error) { return "", ErrNotInCore }

func unzip(file File) (File, error) { return file, ErrNotInCore }

func openWorkbook(File, TableOptions) (*Table, error) { return nil, ErrNotInCore }
