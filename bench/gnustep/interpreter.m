// A tree-walking interpreter of a small Lisp, running a tree sort and Fibonacci numbers.
#import <Foundation/Foundation.h>

@interface Scope : NSObject
@property(nonatomic) Scope *parent;
@property(nonatomic) NSArray *names, *values;
@end
@implementation Scope
- (id)valueOf:(id)name {
    NSUInteger index = [self.names indexOfObjectIdenticalTo:name];
    return index == NSNotFound ? [self.parent valueOf:name] : self.values[index];
}
@end

@interface Pair : NSObject
@property(nonatomic) id first, rest;
@end
@implementation Pair
@end

typedef id (^Function)(NSArray *arguments);

@interface Node : NSObject
@property(nonatomic) NSArray *parts;
@property(nonatomic) id atom;
@end
@implementation Node
- (id)evaluateIn:(Scope *)scope {
    return self.atom;
}
@end

@interface Variable : Node
@end
@implementation Variable
- (id)evaluateIn:(Scope *)scope {
    return [scope valueOf:self.atom];
}
@end

@interface Conditional : Node
@end
@implementation Conditional
- (id)evaluateIn:(Scope *)scope {
    BOOL holds = [[self.parts[1] evaluateIn:scope] boolValue];
    return [self.parts[holds ? 2 : 3] evaluateIn:scope];
}
@end

@interface Lambda : Node
@end
@implementation Lambda
- (id)evaluateIn:(Scope *)scope {
    NSArray *names = [[self.parts[1] parts] valueForKey:@"atom"];
    Node *body = self.parts[2];
    return ^(NSArray *arguments) {
        Scope *inner = [Scope new];
        inner.parent = scope;
        inner.names = names;
        inner.values = arguments;
        @autoreleasepool {
            return [body evaluateIn:inner];
        }
    };
}
@end

@interface Call : Node
@end
@implementation Call
- (id)evaluateIn:(Scope *)scope {
    NSMutableArray *arguments = [NSMutableArray arrayWithCapacity:self.parts.count];
    Function function = nil;
    for (Node *part in self.parts) {
        id value = [part evaluateIn:scope];
        if (function)
            [arguments addObject:value];
        else
            function = value;
    }
    return function(arguments);
}
@end

static NSString *symbol(NSString *name) {
    static NSMutableSet *symbols;
    if (!symbols) symbols = [NSMutableSet new];
    if (![symbols member:name]) [symbols addObject:name];
    return [symbols member:name];
}

static Node *parse(NSEnumerator *tokens) {
    NSString *token = [tokens nextObject];
    while (token && token.length == 0) token = [tokens nextObject];
    if (!token || [token isEqual:@")"]) return nil;
    if (![token isEqual:@"("]) {
        bool is_number = isdigit([token characterAtIndex:0]);
        Node *node = is_number ? [Node new] : [Variable new];
        node.atom = is_number ? @(token.integerValue) : symbol(token);
        return node;
    }
    NSMutableArray *parts = [NSMutableArray array];
    for (Node *part; (part = parse(tokens));) [parts addObject:part];
    Class special = @{@"if" : [Conditional class], @"fn" : [Lambda class]}[[parts[0] atom] ?: @""];
    Node *node = [special ?: [Call class] new];
    node.parts = parts;
    return node;
}

#define ARITHMETIC(operation)                                                                      \
    ^(NSArray * arguments) {                                                                       \
        return @([arguments[0] longValue] operation[arguments[1] longValue]);                      \
    }

static Scope *built_ins(void) {
    Function cons = ^(NSArray *arguments) {
        Pair *pair = [Pair new];
        pair.first = arguments[0];
        pair.rest = arguments[1];
        return pair;
    };
    // clang-format off
    NSDictionary *values = @{
        @"+" : ARITHMETIC(+), @"-" : ARITHMETIC(-), @"*" : ARITHMETIC(*), @"%" : ARITHMETIC(%),
        @"<" : ARITHMETIC(<), @"cons" : cons, @"nil" : [NSNull null],
        @"first" : ^(NSArray *arguments) { return [arguments[0] first]; },
        @"rest" : ^(NSArray *arguments) { return [arguments[0] rest]; },
        @"nil?" : ^(NSArray *arguments) { return @(arguments[0] == [NSNull null]); },
    };
// clang-format on
Scope *scope = [Scope new];
scope.names = scope.values = @[];
for (NSString *name in [values.allKeys sortedArrayUsingSelector:@selector(compare:)]) {
    scope.names = [scope.names arrayByAddingObject:symbol(name)];
    scope.values = [scope.values arrayByAddingObject:values[name]];
}
return scope;
}

// Names, each followed by its definition.
static NSString *const program =
    @"fib (fn (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))) "
    @"noise (fn (n s) (if (< n 1) nil (cons s (noise (- n 1) (% (+ (* s 75) 74) 65537))))) "
    @"insert (fn (x t) (if (nil? t) (cons x (cons nil nil)) (if (< x (first t)) "
    @"  (cons (first t) (cons (insert x (first (rest t))) (rest (rest t)))) "
    @"  (cons (first t) (cons (first (rest t)) (insert x (rest (rest t)))))))) "
    @"tree (fn (l t) (if (nil? l) t (tree (rest l) (insert (first l) t)))) "
    @"flatten (fn (t l) (if (nil? t) l "
    @"  (flatten (first (rest t)) (cons (first t) (flatten (rest (rest t)) l))))) "
    @"main (fn (n) (+ (fib 22) (first (flatten (tree (noise n 1) nil) nil))))";

int main(int argc, char **argv) {
    @autoreleasepool {
        NSString *spaced = [[program stringByReplacingOccurrencesOfString:@"(" withString:@" ( "]
            stringByReplacingOccurrencesOfString:@")"
                                      withString:@" ) "];
        NSEnumerator *tokens = [[spaced componentsSeparatedByString:@" "] objectEnumerator];
        Scope *globals = built_ins();
        for (Node *name; (name = parse(tokens));) {
            globals.names = [globals.names arrayByAddingObject:name.atom];
            globals.values =
                [globals.values arrayByAddingObject:[parse(tokens) evaluateIn:globals]];
        }
        Function run = [globals valueOf:symbol(@"main")];
        printf("result %ld\n", [run(@[ @(argc > 1 ? atoi(argv[1]) : 4000) ]) longValue]);
    }
}
