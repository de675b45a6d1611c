// A graph of our own objects through both archivers.
#import "check.h"

@interface Person : NSObject <NSCoding>
@property(nonatomic, copy) NSString *name;
@property(nonatomic) NSArray *children;
@end
@implementation Person
- (void)encodeWithCoder:(NSCoder *)coder {
    NSArray *fields = @[ self.name, self.children ?: @[] ];
    if (coder.allowsKeyedCoding)
        [coder encodeObject:fields forKey:@"fields"];
    else
        [coder encodeObject:fields];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super init];
    NSArray *fields =
        coder.allowsKeyedCoding ? [coder decodeObjectForKey:@"fields"] : [coder decodeObject];
    self.name = fields[0];
    self.children = fields[1];
    return self;
}
@end

static void check_copy(Person *copy) {
    CHECK([copy.name isEqual:@"Zoë"] && copy.children.count == 2);
    CHECK(copy.children[0] == copy.children[1] && [[copy.children[0] name] isEqual:@"Al"]);
}

int main(void) {
    @autoreleasepool {
        Person *parent = [Person new], *child = [Person new];
        parent.name = @"Zoë";
        child.name = @"Al";
        parent.children = @[ child, child ];
        check_copy([NSKeyedUnarchiver
            unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:parent]]);
        check_copy(
            [NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:parent]]);
    }
}
