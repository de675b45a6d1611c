// Includes nothing: the flags alone must keep it. METHOD names the category and its method.
@interface Shape
@end

@implementation Shape (METHOD)
- (const char *)METHOD {
    return __func__;
}
@end
