// A tree-walking interpreter of a small Lisp, running a tree sort and Fibonacci numbers.
#import <Foundation/Foundation.h>

// Every value is one of these: a number, a pair, a function, or (as nil) the empty list.
@interface Value : NSObject {
  @public
    long number;
    Value *first, *rest;
    Value * (^function)(Value *arguments);
}
@end
@implementation Value
@end

static Value *number(long number) {
    Value *value = [Value new];
    value->number = number;
    return value;
}

static Value *pair(Value *first, Value *rest) {
    Value *value = [Value new];
    value->first = first;
    value->rest = rest;
    return value;
}

static Value *function(Value * (^function)(Value *arguments)) {
    Value *value = [Value new];
    value->function = function;
    return value;
}

// A tree of these is evaluated with the list of the current function's arguments.
@interface Node : NSObject {
  @public
    Value *constant;
    NSUInteger position;
    Node *head, *next;
}
@end
@implementation Node
- (Value *)evaluate:(Value *)arguments {
    return constant;
}
- (Value *)evaluateList:(Value *)arguments {
    return pair([self evaluate:arguments], [next evaluateList:arguments]);
}
@end

@interface Parameter : Node
@end
@implementation Parameter
- (Value *)evaluate:(Value *)arguments {
    for (NSUInteger i = 0; i < position; i++) arguments = arguments->rest;
    return arguments->first;
}
@end

@interface Conditional : Node
@end
@implementation Conditional
- (Value *)evaluate:(Value *)arguments {
    return [[head evaluate:arguments]->number
            ? head -> next
            : head -> next -> next evaluate:arguments];
}
@end

@interface Call : Node
@end
@implementation Call
- (Value *)evaluate:(Value *)arguments {
    return [head evaluate:arguments]->function([head->next evaluateList:arguments]);
}
@end

static NSMutableDictionary *globals;

static NSString *next_token(NSEnumerator *tokens) {
    NSString *token = [tokens nextObject];
    while (token && token.length == 0) token = [tokens nextObject];
    return token;
}

static Node *parse(NSString *token, NSEnumerator *tokens, NSArray *parameters);

static Node *parse_list(NSString *token, NSEnumerator *tokens, NSArray *parameters) {
    if ([token isEqual:@")"]) return nil;
    Node *node = parse(token, tokens, parameters);
    node->next = parse_list(next_token(tokens), tokens, parameters);
    return node;
}

static Node *parse(NSString *token, NSEnumerator *tokens, NSArray *parameters) {
    if (![token isEqual:@"("]) {
        NSUInteger position = [parameters indexOfObject:token];
        Node *node = position == NSNotFound ? [Node new] : [Parameter new];
        node->position = position;
        node->constant =
            isdigit([token characterAtIndex:0]) ? number(token.integerValue) : globals[token];
        return node;
    }
    token = next_token(tokens);
    bool is_conditional = [token isEqual:@"if"];
    Node *node = is_conditional ? [Conditional new] : [Call new];
    node->head = parse_list(is_conditional ? next_token(tokens) : token, tokens, parameters);
    return node;
}

// Reads "(parameters) body". The name is bound first, so that the body can refer to it.
static void define(NSString *name, NSEnumerator *tokens) {
    Value *value = globals[name] = [Value new];
    NSMutableArray *parameters = [NSMutableArray array];
    for (NSString *token; ![token = next_token(tokens) isEqual:@")"];)
        if (![token isEqual:@"("]) [parameters addObject:token];
    Node *body = parse(next_token(tokens), tokens, parameters);
    value->function = ^(Value *arguments) {
        return [body evaluate:arguments];
    };
}

// clang-format off
#define BUILT_IN(result) function(^(Value *list) { return result; })
#define ARITHMETIC(operation) BUILT_IN(number(list->first->number operation list->rest->first->number))

static NSDictionary *built_ins(void) {
    return @{
        @"+" : ARITHMETIC(+), @"-" : ARITHMETIC(-), @"*" : ARITHMETIC(*), @"%" : ARITHMETIC(%),
        @"<" : ARITHMETIC(<), @"cons" : BUILT_IN(pair(list->first, list->rest->first)),
        @"first" : BUILT_IN(list->first->first), @"rest" : BUILT_IN(list->first->rest),
        @"nil?" : BUILT_IN(number(!list->first)),
    };
}
// clang-format on

static NSString *const program =
    @"fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))) "
    @"noise (n s) (if (< n 1) nil (cons s (noise (- n 1) (% (+ (* s 75) 74) 65537)))) "
    @"insert (x t) (if (nil? t) (cons x (cons nil nil)) (if (< x (first t)) "
    @"  (cons (first t) (cons (insert x (first (rest t))) (rest (rest t)))) "
    @"  (cons (first t) (cons (first (rest t)) (insert x (rest (rest t))))))) "
    @"tree (l t) (if (nil? l) t (tree (rest l) (insert (first l) t))) "
    @"flatten (t l) (if (nil? t) l "
    @"  (flatten (first (rest t)) (cons (first t) (flatten (rest (rest t)) l)))) "
    @"main (n) (+ (fib 26) (first (flatten (tree (noise n 1) nil) nil)))";

int main(int argc, char **argv) {
    @autoreleasepool {
        NSString *spaced = [[program stringByReplacingOccurrencesOfString:@"(" withString:@" ( "]
            stringByReplacingOccurrencesOfString:@")"
                                      withString:@" ) "];
        NSEnumerator *tokens = [[spaced componentsSeparatedByString:@" "] objectEnumerator];
        globals = [built_ins() mutableCopy];
        for (NSString *name; (name = next_token(tokens));) define(name, tokens);
        Value *run = globals[@"main"];
        printf("result %ld\n",
               run->function(pair(number(argc > 1 ? atoi(argv[1]) : 6000), nil))->number);
    }
}
