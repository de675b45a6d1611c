// Classes whose names mean something to HTML, Mermaid, Markdown, JSON or a terminal.
#include <objc/NSObject.h>
#include <objc/runtime.h>

int main(void) {
    const char *names[] = {"</script><img src=x onerror=document.title='broken'>",
                           "a\"] --> b[\"c|d\\ #quot; %%{init: {}}%%",
                           "`**bold**` __init__ [link](x) $$x$$ fa:fa-car",
                           "Caf\xc3\xa9\xe4\xba\xba {a} {0}",
                           "bad\xff\033[31m\nline",
                           "end"};
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        Class class = objc_allocateClassPair([NSObject class], names[i], 0);
        objc_registerClassPair(class);
#line 1 "<b>&amp;\".m"
        (void)[[class alloc] init];
    }
}
