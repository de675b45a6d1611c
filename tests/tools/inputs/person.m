#import <Foundation/Foundation.h>

@interface Person : NSObject
@property(copy) NSString *name;
@property int age;
@end

@implementation Person
- (instancetype)init {
    if ((self = [super init])) {
        _name = @"Ada";
        _age = 36;
    }
    return self;
}
@end

int main(void) {
    Person *first = [[Person alloc] init];                                    // first
    for (int i = 0; i < 1000; i++) [[Person alloc] init].age = first.age + i; // later
}
