// Ordinary programs on slices. ports/programs.rs has each of them, line by line.
//
//	ports NAME SIZE ROUNDS
//
// The output is a digest of the results and capacities, the seconds that the fastest round took, and
// the peak memory in KiB.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

type random struct{ state uint64 }

func (r *random) below(n int) int {
	r.state = r.state*6364136223846793005 + 1442695040888963407
	return int((r.state >> 33) * uint64(n) >> 31)
}

func mix(digest, value int) int { return digest*31 + value }

// table fills rows cell by cell, each from the row above, and then sums the columns.
func table(size int) (digest int) {
	r := random{1}
	rows := make([][]int, 0)
	for i := 0; i < size; i++ {
		rows = append(rows, nil)
		for j := 0; j < 40; j++ {
			cell := r.below(100)
			if i > 0 {
				cell += rows[i-1][j] / 2
			}
			rows[i] = append(rows[i], cell)
		}
	}
	sums := make([]int, 40)
	for _, row := range rows {
		for j, cell := range row {
			sums[j] += cell
		}
		digest = mix(digest, cap(row))
	}
	for _, sum := range sums {
		digest = mix(digest, sum)
	}
	return digest
}

func mergeSort(s []int) []int {
	if len(s) <= 1 {
		return s
	}
	left, right := mergeSort(s[:len(s)/2]), mergeSort(s[len(s)/2:])
	merged := make([]int, 0)
	for len(left) > 0 && len(right) > 0 {
		if left[0] <= right[0] {
			merged = append(merged, left[0])
			left = left[1:]
		} else {
			merged = append(merged, right[0])
			right = right[1:]
		}
	}
	merged = append(merged, left...)
	return append(merged, right...)
}

func sort(size int) int {
	r := random{2}
	numbers := make([]int, size)
	for i := range numbers {
		numbers[i] = r.below(1000000)
	}
	sorted := mergeSort(numbers)
	digest := cap(sorted)
	for _, number := range sorted {
		digest = mix(digest, number)
	}
	return digest
}

// graph finds the distances from a few nodes, breadth first.
func graph(size int) (digest int) {
	r := random{3}
	edges := make([][]int, size)
	for i := 0; i < 6*size; i++ {
		a, b := r.below(size), r.below(size)
		edges[a] = append(edges[a], b)
		edges[b] = append(edges[b], a)
	}
	for start := 0; start < 4; start++ {
		distance := make([]int, size)
		distance[start] = 1
		queue := []int{start}
		for len(queue) > 0 {
			node := queue[0]
			queue = queue[1:]
			for _, next := range edges[node] {
				if distance[next] == 0 {
					distance[next] = distance[node] + 1
					queue = append(queue, next)
				}
			}
			digest = mix(digest, distance[node]+cap(edges[node]))
		}
	}
	return digest
}

func extend(path []int, left int, found *[][]int) {
	if left == 0 {
		*found = append(*found, path)
		return
	}
	for step := 1; step <= 3 && step <= left; step++ {
		extend(append(path[:len(path):len(path)], step), left-step, found)
	}
}

// search lists the ways to climb 14 stairs in steps of one to three.
func search(size int) (digest int) {
	found := make([][]int, 0)
	for len(found) < size {
		extend(nil, 14, &found)
	}
	for _, path := range found {
		digest = mix(digest, cap(path)+path[len(path)-1])
	}
	return digest
}

type edit struct {
	kind int
	text string
}

// splices inserts, removes and changes entries all over a list.
func splices(size int) (digest int) {
	r := random{4}
	words := []string{"alpha", "beta", "gamma", "delta"}
	list := make([]edit, 0)
	for i := 0; i < size; i++ {
		at := r.below(len(list) + 1)
		switch {
		case len(list) < 200 || at == len(list) || i%3 == 0:
			list = append(list, edit{})
			copy(list[at+1:], list[at:])
			list[at] = edit{i, words[i%4]}
		case i%3 == 1:
			list = append(list[:at], list[at+1:]...)
		default:
			list[at].kind += len(list[at].text)
		}
		if len(list) > 400 {
			list = append(list[:100:100], list[300:]...)
		}
	}
	for _, entry := range list {
		digest = mix(digest, entry.kind+len(entry.text))
	}
	return mix(digest, cap(list))
}

// split cuts a text into words, and joins the long ones again.
func split(size int) int {
	r := random{5}
	text := make([]byte, 0)
	for i := 0; i < size; i++ {
		text = append(text, "etaoin "[r.below(7)])
	}
	words, start := make([][]byte, 0), 0
	for i := 0; i < len(text); i++ {
		if text[i] == ' ' {
			words = append(words, text[start:i])
			start = i + 1
		}
	}
	joined := make([]byte, 0)
	for _, word := range words {
		if len(word) > 3 {
			joined = append(joined, word...)
			joined = append(joined, ',')
		}
	}
	return mix(mix(cap(words), len(joined)), cap(joined))
}

// heap pushes numbers onto a binary heap, and pops them in order.
func heap(size int) (digest int) {
	r := random{6}
	h := make([]int, 0)
	for n := 0; n < size; n++ {
		h = append(h, r.below(1000000))
		for i := len(h) - 1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
			h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
		}
	}
	for len(h) > 0 {
		digest = mix(digest, h[0])
		h[0] = h[len(h)-1]
		h = h[:len(h)-1]
		for i := 0; 2*i+1 < len(h); {
			child := 2*i + 1
			if child+1 < len(h) && h[child+1] < h[child] {
				child++
			}
			if h[i] <= h[child] {
				break
			}
			h[i], h[child] = h[child], h[i]
			i = child
		}
	}
	return mix(digest, cap(h))
}

// distance counts the edits between two texts, with two rows of a table.
func distance(size int) int {
	r := random{7}
	a, b := make([]byte, size), make([]byte, 1000)
	for _, text := range [][]byte{a, b} {
		for i := range text {
			text[i] = byte(r.below(4))
		}
	}
	above, row := make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(above[j]+cost, above[j+1]+1, row[j]+1)
		}
		above, row = row, above
	}
	return above[len(b)]
}

const maxKeys = 31

type node struct {
	keys     []int
	children []*node
}

// find gives the number of keys below key.
func (n *node) find(key int) int {
	low, high := 0, len(n.keys)
	for low < high {
		if middle := (low + high) / 2; n.keys[middle] < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func insertAt[T any](s *[]T, i int, value T) {
	var zero T
	*s = append(*s, zero)
	copy((*s)[i+1:], (*s)[i:])
	(*s)[i] = value
}

// splitChild moves the upper half of a full child to a new one.
func (n *node) splitChild(i int) {
	child, next := n.children[i], new(node)
	next.keys = append(next.keys, child.keys[maxKeys/2+1:]...)
	insertAt(&n.keys, i, child.keys[maxKeys/2])
	child.keys = child.keys[:maxKeys/2]
	if len(child.children) > 0 {
		next.children = append(next.children, child.children[maxKeys/2+1:]...)
		child.children = child.children[:maxKeys/2+1]
	}
	insertAt(&n.children, i+1, next)
}

func (n *node) insert(key int) {
	i := n.find(key)
	if len(n.children) == 0 {
		insertAt(&n.keys, i, key)
		return
	}
	if len(n.children[i].keys) == maxKeys {
		n.splitChild(i)
		if n.keys[i] < key {
			i++
		}
	}
	n.children[i].insert(key)
}

// room gives the capacity of the leaf in which key belongs.
func (n *node) room(key int) int {
	i := n.find(key)
	if len(n.children) == 0 {
		return cap(n.keys) + i
	}
	return n.children[i].room(key)
}

// btree fills a B-tree, and then looks up as many keys.
func btree(size int) (digest int) {
	r := random{8}
	root := new(node)
	for range size {
		if len(root.keys) == maxKeys {
			root = &node{children: []*node{root}}
			root.splitChild(0)
		}
		root.insert(r.below(1000000))
	}
	for range size {
		digest = mix(digest, root.room(r.below(1000000)))
	}
	return digest
}

func main() {
	program := map[string]func(int) int{
		"table": table, "sort": sort, "graph": graph, "search": search,
		"splices": splices, "split": split, "heap": heap, "distance": distance, "btree": btree,
	}[os.Args[1]]
	size, _ := strconv.Atoi(os.Args[2])
	rounds, _ := strconv.Atoi(os.Args[3])
	best, digest := time.Hour, 0
	for range rounds {
		start := time.Now()
		digest = program(size)
		best = min(best, time.Since(start))
	}
	status, _ := os.ReadFile("/proc/self/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Println(digest, best.Seconds(), strings.Fields(peak)[0])
}
