"""Programs on tensors that run a kernel five times, and print its seconds and a checksum each time."""


def tensor(shape):
    return f"tensor<{''.join(f'{size}x' for size in shape)}f32>"


def maps(rank, *results):
    loops = ", ".join(f"d{i}" for i in range(rank))
    return ", ".join(f"affine_map<({loops}) -> ({', '.join(f'd{i}' for i in result)})>" for result in results)


def generic(name, inputs, shape, body):
    """An elementwise op. Each input is (value, shape, the loops that index it), and is %x0, %x1... in the body."""
    rank = len(shape)
    ins = f"ins({', '.join(v for v, *_ in inputs)} : {', '.join(tensor(s) for _, s, _ in inputs)})" * bool(inputs)
    return f"""
  {name}_empty = tensor.empty() : {tensor(shape)}
  {name} = linalg.generic {{indexing_maps = [{maps(rank, *(loops for *_, loops in inputs), range(rank))}],
      iterator_types = [{', '.join(['"parallel"'] * rank)}]}} {ins} outs({name}_empty : {tensor(shape)}) {{
  ^bb0({', '.join(f'%x{i}: f32' for i in range(len(inputs) + 1))}):
    {body}
    linalg.yield %y : f32
  }} -> {tensor(shape)}"""


def named(name, op, inputs, shape, after=None):
    """A named op that accumulates from zero."""
    return f"""
  {name}_empty = tensor.empty() : {tensor(shape)}
  {name}_zero = linalg.fill ins(%zero : f32) outs({name}_empty : {tensor(shape)}) -> {tensor(shape)}
  {name} = {op} ins({', '.join(v for v, _ in inputs)} : {', '.join(tensor(s) for _, s in inputs)})
      outs({name}_zero : {tensor(shape)}) {after or '-> ' + tensor(shape)}"""


def product(m, n, k):
    return [(m, k), (k, n)], (m, n), named("%out", "linalg.matmul", [("%in0", (m, k)), ("%in1", (k, n))], (m, n))


def layers(batch, width, hidden):
    inputs = [(batch, width), (width, hidden), (hidden,), (hidden, width)]
    return inputs, (batch, width), (
        named("%sum", "linalg.matmul", [("%in0", inputs[0]), ("%in1", inputs[1])], (batch, hidden))
        + generic("%biased", [("%sum", (batch, hidden), (0, 1)), ("%in2", (hidden,), (1,))], (batch, hidden),
                  "%y = arith.addf %x0, %x1 : f32")
        + generic("%active", [("%biased", (batch, hidden), (0, 1))], (batch, hidden),
                  "%y = arith.maximumf %x0, %zero : f32")
        + named("%out", "linalg.matmul", [("%active", (batch, hidden)), ("%in3", inputs[3])], (batch, width)))


def convolution(side, channels):
    inputs, shape = [(1, side + 2, side + 2, channels), (3, 3, channels, channels)], (1, side, side, channels)
    return inputs, shape, named("%out", "linalg.conv_2d_nhwc_hwcf", [("%in0", inputs[0]), ("%in1", inputs[1])], shape)


def attention(heads, length, depth):
    vectors, scores = (heads, length, depth), (heads, length, length)
    return [vectors, (heads, depth, length), vectors], vectors, (
        named("%scores", "linalg.batch_matmul", [("%in0", vectors), ("%in1", (heads, depth, length))], scores)
        + generic("%weights", [("%scores", scores, (0, 1, 2))], scores,
                  "%scale = arith.constant 0.002 : f32\n"
                  "%small = arith.mulf %x0, %scale : f32\n%y = math.exp %small : f32")
        + named("%totals", "linalg.reduce { arith.addf }", [("%weights", scores)], scores[:2], "dimensions = [2]")
        + generic("%shares", [("%weights", scores, (0, 1, 2)), ("%totals", scores[:2], (0, 1))], scores,
                  "%y = arith.divf %x0, %x1 : f32")
        + named("%out", "linalg.batch_matmul", [("%shares", scores), ("%in2", vectors)], vectors))


def transposed_sum(side):
    shape = (side, side)
    return [shape, shape], shape, generic("%out", [("%in0", shape, (0, 1)), ("%in1", shape, (1, 0))], shape,
                                          "%y = arith.addf %x0, %x1 : f32")


def varied(name, shape, salt):
    """Whole numbers from -1 to 3 that depend on every index."""
    steps = "".join(f"%i{d} = linalg.index {d} : index\n" for d in range(len(shape)))
    terms = " + ".join(f"d{d} * {2 * d + salt + 3} + d{d} floordiv {d + salt + 3}" for d in range(len(shape)))
    loops, values = (", ".join(f"{prefix}{d}" for d in range(len(shape))) for prefix in ("d", "%i"))
    return generic(name, [], shape,
                   f"""{steps}
    %mixed = affine.apply affine_map<({loops}) -> (({terms}) mod 5 - 1)>({values})
    %whole = arith.index_cast %mixed : index to i32
    %y = arith.sitofp %whole : i32 to f32""")


def program(inputs, shape, body):
    types, out = ", ".join(map(tensor, inputs)), tensor(shape)
    rank = len(shape)
    return f"""func.func private @rtclock() -> f64
func.func private @kernel({', '.join(f'%in{i}: {tensor(s)}' for i, s in enumerate(inputs))}) -> {out}
    attributes {{no_inline}} {{
  %zero = arith.constant 0.0 : f32{body}
  return %out : {out}
}}
func.func @main() {{{''.join(varied(f'%in{i}', s, i) for i, s in enumerate(inputs))}{varied('%signs', shape, 9)}
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %none = arith.constant 0.0 : f64
  scf.for %turn = %c0 to %c5 step %c1 {{
    %start = func.call @rtclock() : () -> f64
    %result = func.call @kernel({', '.join(f'%in{i}' for i in range(len(inputs)))}) : ({types}) -> {out}
    %end = func.call @rtclock() : () -> f64
    %from = tensor.from_elements %none : tensor<f64>
    %sums = linalg.generic {{indexing_maps = [{maps(rank, range(rank), range(rank), ())}],
        iterator_types = [{', '.join(['"reduction"'] * rank)}]}}
        ins(%result, %signs : {out}, {out}) outs(%from : tensor<f64>) {{
    ^bb0(%element: f32, %sign: f32, %total: f64):
      %signed = arith.mulf %element, %sign : f32
      %wide = arith.extf %signed : f32 to f64
      %next = arith.addf %total, %wide : f64
      linalg.yield %next : f64
    }} -> tensor<f64>
    %checksum = tensor.extract %sums[] : tensor<f64>
    %took = arith.subf %end, %start : f64
    vector.print %took : f64
    vector.print %checksum : f64
  }}
  return
}}
"""
