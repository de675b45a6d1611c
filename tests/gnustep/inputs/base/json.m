// JSON, literals, subscripting, blocks in collections, small objects, and Base's own resources.
#import "check.h"

int main(void) {
    @autoreleasepool {
        NSDictionary *document = @{@"name" : @"naïve 汉字", @"sizes" : @[ @3, @1.5, @YES, @2 ]};
        NSData *data = [NSJSONSerialization dataWithJSONObject:document options:0 error:NULL];
        NSDictionary *parsed = [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL];
        CHECK([parsed isEqual:document] && [parsed[@"name"] length] == 8);

        NSError *error;
        NSData *broken = [@"[1," dataUsingEncoding:NSUTF8StringEncoding];
        CHECK(![NSJSONSerialization JSONObjectWithData:broken options:0 error:&error] && error);

        __block double sum = 0;
        NSArray *steps = @[ ^(NSNumber *number) {
            sum += number.doubleValue;
        } ];
        for (NSNumber *number in parsed[@"sizes"]) ((void (^)(id))steps[0])(number);
        CHECK([[NSString stringWithFormat:@"%@ %.1f", @"sum", sum] isEqual:@"sum 7.5"]);

        NSString *text = [NSString stringWithUTF8String:"long enough to be an object of its own"];
        CHECK([text sizeOfInstance] > text.length && [[NSObject new] sizeOfInstance] >= sizeof(id));
        CHECK([[NSBundle bundleForLibrary:@"gnustep-base"] pathForResource:@"Locale"
                                                                    ofType:@"canonical"
                                                               inDirectory:@"Languages"]);
    }
}
