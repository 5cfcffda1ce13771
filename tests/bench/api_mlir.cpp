// The loops of api_mica.c, as a C++ plugin for MLIR would write them. Threading is off, which spares MLIR its locks.
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlow.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Index/IR/IndexDialect.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

using namespace mlir;

namespace {

constexpr size_t distinctKeys = 1000, contexts = 100;

struct Context : MLIRContext {
  Context() : MLIRContext(Threading::DISABLED) {
    loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect, index::IndexDialect, math::MathDialect,
                memref::MemRefDialect, scf::SCFDialect>();
  }
};

struct Fixture {
  size_t count;
  Context context;
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>("func.func @f(%x: i32, %y: i32) -> i32 { return %x : i32 }", &context);
  func::FuncOp function = cast<func::FuncOp>(module->getBody()->front());
  Block &body = function.front();
  Value x = body.getArgument(0), y = body.getArgument(1);
  OpBuilder builder{body.getTerminator()};
  Location loc = function.getLoc();
  OwningOpRef<func::FuncOp> copy;
};

template <typename Op> uint64_t buildChain(Fixture &ir) {
  Value last = ir.x;
  for (size_t i = 0; i < ir.count; i++)
    last = Op::create(ir.builder, ir.loc, last, ir.y);
  ir.body.getTerminator()->setOperand(0, last);
  return ir.count;
}

uint64_t iterate(Fixture &ir) {
  uint64_t sum = 0;
  for (Operation &op : ir.body)
    sum += op.getNumOperands();
  return sum;
}

uint64_t walk(Fixture &ir) {
  uint64_t sum = 0;
  ir.function->walk([&](Operation *) { sum++; });
  return sum;
}

uint64_t cloneFunction(Fixture &ir) {
  ir.copy = cast<func::FuncOp>(ir.function->clone());
  return ir.copy.get()->getNumRegions();
}

uint64_t erase(Fixture &ir) {
  uint64_t sum = 0;
  for (; !ir.body.empty(); sum++)
    ir.body.back().erase();
  return sum;
}

uint64_t replaceUses(Fixture &ir) {
  ir.y.replaceAllUsesWith(ir.x);
  return ir.y.use_empty();
}

uint64_t queryTrait(Fixture &ir) {
  uint64_t sum = 0;
  for (Operation &op : ir.body)
    sum += op.hasTrait<OpTrait::IsCommutative>();
  return sum;
}

uint64_t callInterface(Fixture &ir) {
  uint64_t sum = 0;
  for (Operation &op : ir.body)
    if (auto table = dyn_cast<ConditionallySpeculatable>(op))
      sum += table.getSpeculatability() == Speculation::NotSpeculatable;
  return sum;
}

uint64_t uniqueType(Fixture &ir) {
  const Type i32 = ir.x.getType(), first = RankedTensorType::get({4, 0}, i32);
  uint64_t sum = 0;
  for (size_t i = 0; i < ir.count; i++)
    sum += RankedTensorType::get({4, int64_t(i % distinctKeys)}, i32) == first;
  return sum;
}

uint64_t uniqueAttribute(Fixture &ir) {
  const Type i32 = ir.x.getType();
  const Attribute first = IntegerAttr::get(i32, 0);
  uint64_t sum = 0;
  for (size_t i = 0; i < ir.count; i++)
    sum += IntegerAttr::get(i32, int64_t(i % distinctKeys * distinctKeys)) == first;
  return sum;
}

uint64_t fold(Fixture &ir) {
  Value a = arith::ConstantIntOp::create(ir.builder, ir.loc, 6000, 32);
  Value b = arith::ConstantIntOp::create(ir.builder, ir.loc, 7000, 32);
  Operation *op = arith::AddIOp::create(ir.builder, ir.loc, a, b);
  uint64_t sum = 0;
  SmallVector<OpFoldResult> results;
  for (size_t i = 0; i < ir.count; i++, results.clear())
    sum += succeeded(op->fold(results)) && isa<Attribute>(results[0]);
  return sum;
}

struct MultiplyInstead : OpRewritePattern<arith::AddIOp> {
  uint64_t &sum;
  MultiplyInstead(MLIRContext *context, uint64_t &sum) : OpRewritePattern(context), sum(sum) {}

  LogicalResult matchAndRewrite(arith::AddIOp op, PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<arith::MulIOp>(op, op.getLhs(), op.getRhs());
    sum++;
    return success();
  }
};

uint64_t applyPattern(Fixture &ir) {
  uint64_t sum = 0;
  RewritePatternSet patterns(&ir.context);
  patterns.add<MultiplyInstead>(&ir.context, sum);
  return succeeded(applyPatternsGreedily(ir.function, std::move(patterns))) ? sum : 0;
}

uint64_t createContexts(Fixture &ir) {
  for (ir.count = 0; ir.count < contexts; ir.count++)
    Context();
  return ir.count;
}

constexpr auto sums = buildChain<arith::AddIOp>;
const struct {
  const char *name;
  uint64_t (*prepare)(Fixture &), (*run)(Fixture &);
} loops[] = {
    {"iterate", sums, iterate},
    {"walk", sums, walk},
    {"create and insert", nullptr, sums},
    {"clone", sums, cloneFunction},
    {"erase", sums, erase},
    {"replace a use", sums, replaceUses},
    {"query a trait", sums, queryTrait},
    {"call an interface", buildChain<arith::DivSIOp>, callInterface},
    {"unique a type", nullptr, uniqueType},
    {"unique an attribute", nullptr, uniqueAttribute},
    {"fold", nullptr, fold},
    {"apply a pattern", sums, applyPattern},
    {"create a context", nullptr, createContexts},
};

} // namespace

int main(int argc, char **argv) {
  for (size_t run = 0; argc == 3 && run < strtoul(argv[2], nullptr, 10); run++)
    for (const auto &loop : loops) {
      Fixture ir{strtoul(argv[1], nullptr, 10)};
      if (loop.prepare)
        loop.prepare(ir);
      const auto start = std::chrono::steady_clock::now();
      const uint64_t checksum = loop.run(ir);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      printf("%s\t%g\t%" PRIu64 "\n", loop.name, taken.count() / double(ir.count), checksum);
    }
  return argc == 3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
