package block

// smallBlock is the size up to which elimination is cheap whatever the fill.
const smallBlock = 64

// memo remembers something about each small block. A chain that is a product
// of parts has the same few blocks many times over.
type memo[V any] struct {
	known map[uint64]*memoEntry[V]
	// entries counts the states and transitions of the known blocks.
	entries int
}

type memoEntry[V any] struct {
	inner, exits rows
	value        V
}

func (m *memo[V]) get(block *Block, compute func() (V, error)) (V, error) {
	const mostEntries = 1 << 16
	if block.size() > smallBlock {
		return compute()
	}
	key := block.inner.hash() ^ block.exits.hash()<<1
	if entry := m.known[key]; entry != nil && entry.inner.equal(&block.inner) && entry.exits.equal(&block.exits) {
		return entry.value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	if m.known == nil || m.entries > mostEntries {
		m.known, m.entries = map[uint64]*memoEntry[V]{}, 0
	}
	m.known[key] = &memoEntry[V]{block.inner.clone(), block.exits.clone(), value}
	m.entries += block.size() + len(block.inner.edges)
	return value, nil
}

func (r *rows) hash() uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	hash := uint64(len(r.starts))
	for _, edge := range r.edges {
		hash = (hash>>32 ^ hash + uint64(edge.To)<<20 + uint64(edge.Chance)) * multiplier
	}
	return hash
}
