# objcore trace: the paths and their reasons, filters, folding, threads, crashes and formats.
# timeout: 300
. "$TEST_DIR/support/checks.sh"

trace() { objcore trace -o out "$@"; }

# The operation that starts at a marked line, up to the next blank line.
operation() { sed -En "/^[^ ].*$(at traced "$1")/,/^\$/p" out > part; }

for abi in $(abis); do
    build "$abi" traced

    trace ./traced -- twice
    operation first
    in_order part '\+\[NSObject initialize\]' \
        '\+\[Person initialize\]' '_class_createInstanceFromZone' '20 → 24 → 32 bytes' \
        '32 zeroed bytes' initIsa 'isa written'
    [ "$abi" = gnustep ] || in_order part '^objc_alloc Person' '^  callAlloc' \
        'Person is not yet initialized' '^    objc_msgSend\(alloc\)' 'cache miss' \
        '^      \+\[NSObject alloc\]' \
        '_objc_rootAlloc$' callAlloc _objc_rootAllocWithZone 'canAllocNonpointer\? yes' \
        initInstanceIsa ', packed'
    [ "$abi" = apple ] || has part 'raw isa: the GNUstep ABI' ', raw'
    operation second
    has part '20 → 24 → 32 bytes'
    lacks part initialize 'cache miss'
    [ "$abi" = gnustep ] || lacks part objc_msgSend
    operation init
    in_order part '^objc_msgSend\(initWithAge:\) Person' '-\[Person initWithAge:\]' \
        '^    objc_msgSendSuper\(init\)' '-\[NSObject init\]'
    lacks part dealloc
    operation drop
    in_order part 'count 1 → 0' 'objc_msgSend\(dealloc\)' 'object_cxxDestruct Person' 'free: '
    has out '\+\[Pooled allocWithZone:\]'
    [ "$abi" = gnustep ] || has out 'custom \+allocWithZone: in Pooled'

    trace --class Heir ./traced -- twice
    has out Heir
    lacks out Person

    trace ./traced -- everything
    lacks out greet weak autorelease Pool retain 'load'
    trace --events sends ./traced -- everything
    has out "^objc_msgSend\(greet\) Person .*$(at traced greet) in use_everything  ×2"
    in_order out 'objc_msgSend\(greet\)' 'cache miss' 'objc_msgSend\(greet\)' 'cache hit'
    lacks out zeroed
    trace --events weak,pools ./traced -- everything
    in_order out "PoolPush .*$(at traced pool)" "^weak store: Person.*$(at traced weak)" \
        '^weak load: Person' "^autorelease: Person.*$(at traced autorelease)" PoolPop
    lacks out objc_msgSend
    trace --events retains --class Person ./traced -- everything
    has out 'release: Person .*count 2 → 1' 'count 1 → 0'
    trace --events loading ./traced -- everything
    in_order out 'load image: traced' '\+\[Pooled load\]' 'realizeClass: Person' '\[Person initialize\]'

    trace ./traced -- many 1000
    mv out short
    trace ./traced -- many 100000
    has out "$(at traced many) in allocate  ×99999\$"
    [ "$(wc -l < out)" = "$(wc -l < short)" ]
    trace ./traced -- tree
    [ "$(wc -l < out)" -lt 400 ]

    trace --format json ./traced -- list
    python3 - <<'PYTHON'
import json
events = json.load(open("out"))["traceEvents"]
assert sum(e["args"]["count"] for e in events if e["name"] == "objc_release") == 30000
PYTHON

    trace ./traced -- threads
    in_order out '^thread 2$' '^thread 4$' 'allocate  ×3$' '^thread 5$' '^threads 129 and later$'
    has out "allocate  ×$(((128 + 200) * 73 / 2))\$"
    trace ./traced -- fork
    in_order out '^main thread' '×4$' '^thread 2' '×6$'

    exits 137 objcore trace ./traced -- killed
    in_order out 'isa written' "initWithAge:.*$(at traced fatal).*not seen to finish" SIGKILL
    trace ./traced -- throw
    has out "^[^ ].*Person .*$(at traced caught)"
    exits 3 objcore trace ./traced -- three
    refuses "no class named 'Persona'" objcore trace --class Persona ./traced
done

build apple traced -O2
objcore trace -o slow.json ./traced -- slow & # longer than 32 bits of nanoseconds
OBJC_DISABLE_NONPOINTER_ISA=YES OBJC_SYSTEM_HEAP=YES trace ./traced -- twice
has out 'raw isa: OBJC_DISABLE_NONPOINTER_ISA' 'from calloc' "^objc_alloc .*$(at traced first)"
objcore trace ./traced -- twice 2> out > stdout
has out objc_alloc
lacks out $'\033'
[ ! -s stdout ]
python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' env TERM=xterm NO_COLOR= objcore trace \
    ./traced -- twice > out < /dev/null
has out $'\033\\[1mobjc_alloc'

trace --format mermaid ./traced -- many 10
has out '^flowchart TD$' '\{"hasCustomAWZ\?"\}' '\|"no ×10"\|' '\|"yes ×1"\|'

build apple awkward-names
objcore trace -oPAGE.HTM ./awkward-names
has PAGE.HTM '^<!doctype html>'
lacks PAGE.HTM '<img' '(src|href)="http'
objcore trace -o trace.json ./awkward-names
python3 - <<'PYTHON'
import json
events = json.load(open("trace.json", encoding="utf-8"))["traceEvents"]
calls = [event for event in events if event["ph"] == "X"]
assert "Café人 {a} {0}" in {call["args"]["class"] for call in calls}
assert calls[0]["name"] == "objc_alloc_init" and '<b>&amp;".m:1' in calls[0]["args"]["at"]
spans = sorted((round(c["ts"] * 1000), round((c["ts"] + c["dur"]) * 1000)) for c in calls)
assert not any(a < c < b < d for a, b in spans for c, d in spans), "calls must nest"
PYTHON

wait $!
has slow.json '"dur":([5-9][0-9]{6}|[0-9]{8,})[.,]'

refuses "true is not linked" objcore trace /bin/true
refuses "cannot write missing/out" objcore trace -o missing/out ./traced
refuses "cannot write /dev/full" objcore trace -o /dev/full ./traced
refuses "one of the inputs" objcore trace -o traced ./traced
refuses "unknown format 'xml'" objcore trace --format xml ./traced
refuses "unknown event 'births'" objcore trace --events alloc,births ./traced
