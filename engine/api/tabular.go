package api

// A Tabular result reads better in another shape than its JSON has. The command line
// makes its table from what Table returns.
type Tabular interface{ Table() any }
