package cel

import (
	"math"
	"reflect"
	"sync"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

// Records are the rows of a table. A condition reads them without copying.
type Records interface {
	Len() int
	Names() []string
	Field(index int, name string) (field Field, ok bool)
}

// Field is one cell: Number if that is set, else Text if that is not empty, else null.
type Field struct {
	// Number is NaN if there is none.
	Number float64
	Text   string
	// Ambiguous reports that several columns have the requested name.
	Ambiguous bool
}

type variables struct {
	row          *record
	rows, tables func() ref.Val
}

func newVariables(rows Records, tables map[string]Records) variables {
	return variables{
		row:  &record{records: rows},
		rows: sync.OnceValue(func() ref.Val { return newRecordList(rows) }),
		tables: sync.OnceValue(func() ref.Val {
			lists := map[ref.Val]ref.Val{}
			for name, records := range tables {
				lists[types.String(name)] = newRecordList(records)
			}
			return types.NewRefValMap(types.DefaultTypeAdapter, lists)
		}),
	}
}

func (v *variables) Parent() interpreter.Activation { return nil }

func (v *variables) ResolveName(name string) (any, bool) {
	switch name {
	case "row":
		return v.row, true
	case "rows":
		return v.rows(), true
	case "tables":
		return v.tables(), true
	default:
		return nil, false
	}
}

func newRecordList(records Records) ref.Val {
	items := make([]ref.Val, records.Len())
	for i := range items {
		items[i] = &record{records, i}
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items)
}

// record is one row as a CEL map.
type record struct {
	records Records
	index   int
}

func (r *record) Find(key ref.Val) (ref.Val, bool) {
	name, isText := key.(types.String)
	field, ok := r.records.Field(r.index, string(name))
	switch {
	case !isText || !ok:
		return nil, false
	case field.Ambiguous:
		return types.NewErr("several columns are named %q", string(name)), true
	case !math.IsNaN(field.Number):
		return types.Double(field.Number), true
	case field.Text != "":
		return types.String(field.Text), true
	default:
		return types.NullValue, true
	}
}

func (r *record) Get(key ref.Val) ref.Val {
	if value, ok := r.Find(key); ok {
		return value
	}
	return types.NewErr("no such key: %v", key)
}

func (r *record) Contains(key ref.Val) ref.Val {
	_, ok := r.Find(key)
	return types.Bool(ok)
}

func (r *record) Iterator() traits.Iterator {
	return types.NewStringList(types.DefaultTypeAdapter, r.records.Names()).Iterator()
}

func (r *record) Size() ref.Val { return types.Int(len(r.records.Names())) }

func (r *record) Type() ref.Type { return types.MapType }

func (r *record) Equal(other ref.Val) ref.Val { return r.toMap().Equal(other) }

func (r *record) Value() any { return r.toMap().Value() }

func (r *record) ConvertToType(to ref.Type) ref.Val { return r.toMap().ConvertToType(to) }

func (r *record) ConvertToNative(to reflect.Type) (any, error) { return r.toMap().ConvertToNative(to) }

func (r *record) toMap() traits.Mapper {
	fields := map[ref.Val]ref.Val{}
	for _, name := range r.records.Names() {
		fields[types.String(name)] = r.Get(types.String(name))
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, fields)
}
