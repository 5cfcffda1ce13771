// flags: --allow-unregistered-dialect --split-input-file
// status: 1
#a = dense<[[1], [2, 3]]> : tensor<3x1xi8>
// -----
#a = dense<[[1], 2]> : tensor<2x1xi8>
// -----
#a = dense<[1, [2]]> : tensor<2xi8>
// -----
#a = dense<[1, 2, 3]> : tensor<2xi8>
// -----
#a = dense<[1, 2]> : tensor<1x2xi8>
// -----
#a = dense<> : tensor<2xi8>
// -----
#a = dense<1> : tensor<?xi8>
// -----
#a = dense<1> : i8
// -----
#a = dense<[1, 2] : tensor<2xi8>
// -----
#a = dense<true> : tensor<2xi8>
// -----
#a = dense<"0x0G"> : tensor<1xi8>
// -----
#a = dense<"12"> : tensor<1xi8>
// -----
#a = dense<"0x010203"> : tensor<2xi8>
// -----
#a = dense<"0x0102"> : tensor<2xi1>
// -----
#a = sparse<[[0]], > : tensor<2xi8>
// -----
#a = sparse<[[5]], [1]> : tensor<2xi8>
// -----
{-# dialect_resources: {builtin: {x: "0x03000000"}} #-}
// -----
{-# dialect_resources: {far: {}} #-}
// -----
{-# resources: {} #-}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:23: error: the lists of elements must all be equally long and equally deep
#a = dense<[[1], [2, 3]]> : tensor<3x1xi8>
                      ^
<stdin>:5:18: error: the lists of elements must all be equally long and equally deep
#a = dense<[[1], 2]> : tensor<2x1xi8>
                 ^
<stdin>:7:16: error: the lists of elements must all be equally long and equally deep
#a = dense<[1, [2]]> : tensor<2xi8>
               ^
<stdin>:9:19: error: there are more elements than the type has room for
#a = dense<[1, 2, 3]> : tensor<2xi8>
                  ^
<stdin>:11:12: error: these elements have the shape of tensor<2xi8>, not of tensor<1x2xi8>
#a = dense<[1, 2]> : tensor<1x2xi8>
           ^
<stdin>:13:12: error: the elements of tensor<2xi8> are missing
#a = dense<> : tensor<2xi8>
           ^
<stdin>:15:17: error: elements need a static shape with fewer than 2 to the power 63 places, not tensor<?xi8>
#a = dense<1> : tensor<?xi8>
                ^
<stdin>:17:17: error: elements need a tensor, vector or memref type, not i8
#a = dense<1> : i8
                ^
<stdin>:19:19: error: expected '>', but found ':'
#a = dense<[1, 2] : tensor<2xi8>
                  ^
<stdin>:21:12: error: true is no value of the integer type i8
#a = dense<true> : tensor<2xi8>
           ^
<stdin>:23:12: error: data in a string must be 0x and then pairs of hex digits
#a = dense<"0x0G"> : tensor<1xi8>
           ^
<stdin>:25:12: error: data in a string must be 0x and then pairs of hex digits
#a = dense<"12"> : tensor<1xi8>
           ^
<stdin>:27:12: error: 3 bytes are neither one element of tensor<2xi8> nor all of them
#a = dense<"0x010203"> : tensor<2xi8>
           ^
<stdin>:29:12: error: 2 bytes do not hold one bit for each element of tensor<2xi1>
#a = dense<"0x0102"> : tensor<2xi1>
           ^
<stdin>:31:19: error: expected the values, but found '>'
#a = sparse<[[0]], > : tensor<2xi8>
                  ^
<stdin>:33:6: error: the sparse index 5 is outside dimension 0 of tensor<2xi8>
#a = sparse<[[5]], [1]> : tensor<2xi8>
     ^
<stdin>:35:38: error: a blob must open with its alignment, a power of two in four bytes
{-# dialect_resources: {builtin: {x: "0x03000000"}} #-}
                                     ^
<stdin>:37:25: error: only the builtin dialect has resources, and 'far' has none
{-# dialect_resources: {far: {}} #-}
                        ^
<stdin>:39:5: error: expected dialect_resources or external_resources, but found 'resources'
{-# resources: {} #-}
    ^
