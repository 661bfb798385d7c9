// Package store is the Go side of the example.
package store

import "time"

// Record is one sale.
type Record struct {
	At    time.Time
	Item  string
	Cents int64
}

// Batch collects records until they are sent on.
type Batch struct{ records []Record }

// Add tells whether the batch has used up its array.
func (b *Batch) Add(r Record) (full bool) {
	b.records = append(b.records, r)
	return len(b.records) == cap(b.records)
}

// Prices lists what each record cost.
func (b *Batch) Prices() []int64 {
	var prices []int64
	for i := range b.records {
		prices = append(prices, b.records[i].Cents)
	}
	return prices
}
