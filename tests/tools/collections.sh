# objcore leaks on Foundation: cycles through collections, and silence for a correct program.
# requires: has-foundation
. "$TEST_DIR/support/checks.sh"

objcore cc -g "$TEST_DIR/inputs/collections.m" -o collections
exits 0 objcore leaks ./collections
has out '^No leaks'
exits 1 objcore leaks ./collections -- leak
has out '^Retain cycles: 104$' '  100 × Owner.held → [A-Za-z_]+\[[0-9]+\] → Pupil.owner → Owner$' \
    'Pupil.owner → [A-Za-z_]+\[2\] → Pupil$' 'Owner.held → [A-Za-z_]+ \(entry\) → Owner$' \
    'Owner.held → [A-Za-z_]+ \(element\) → Owner$' "1 × Owner, .*$(at collections removed)" \
    "Array.*allocated at $(at collections array)"
