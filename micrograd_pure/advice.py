"""What to write in place of the common names of PyTorch and NumPy that this library lacks.

It is loaded only when an error is raised. The page on switching shows the same table. There, `x` is
a tensor and `model` a Module; `name=` is a keyword; and a bare name is both `mp.name` and `x.name`.
"""

# fmt: off
TABLE = [
    ("x.to x.cuda x.cpu x.device model.to model.cuda model.cpu mp.cuda mp.device mp.backends "
     "nn.DataParallel device= map_location= non_blocking=",
     "Leave it out: everything runs on the CPU."),
    ("x.dtype x.double x.half x.type x.type_as model.double model.float model.half mp.float "
     "mp.float16 mp.float32 mp.float64 mp.double mp.bfloat16 mp.long mp.int mp.int32 mp.int64 "
     "mp.bool mp.autocast mp.amp mp.set_default_dtype dtype=",
     "Leave it out: all numbers are float64. `mp.tensor` keeps ints and bools, and `x.float()` "
     "turns those into floats."),
    ("x.long x.int", "Leave it out: any whole numbers serve as classes and positions. "
     "For a mask write `x * 1`, and to round, `x.floor()`."),
    ("x.bool", "Write `x != 0`."),
    ("float(x) int(x) round(x) math.exp(x)",
     "That would cut a Value's graph unnoticed. Write `mp.exp(x)` and the like to keep the "
     "gradient, or `x.item()` for the number alone."),
    ("x.numpy numpy.array(x)", "Give NumPy `x.data`; or to keep the gradient, write `mp.exp(x)` "
     "and the like."),
    ("mp.from_numpy mp.as_tensor mp.FloatTensor mp.LongTensor", "Write `mp.tensor(data)`."),
    ("x.new_zeros x.new_ones x.new_full x.new_tensor mp.empty_like",
     "Write `mp.zeros`, `mp.zeros_like`, `mp.ones`, `mp.full` or `mp.tensor`."),
    ("requires_grad= x.requires_grad_", "Make a Value of it: `mp.Value(x)`."),
    ("x.add_ x.sub_ x.mul_ x.div_ x.clamp_ x.relu_ x.masked_fill_ x.squeeze_ x.unsqueeze_ "
     "x.addcmul_ x.addcdiv_ x.lerp_ out=",
     "Nothing changes in place. Write `x = x + y` and the like, or for a parameter, "
     "`p.data = p.data + y`."),
    ("x.copy_ x.fill_ x.zero_",
     "Assign to the parameter's `.data` or `.grad`, as in `p.data = other` or `p.grad = 0`."),
    ("x.normal_ x.uniform_", "Write `nn.init.normal_(p)` or `nn.init.uniform_(p)`."),
    ("scatter x.scatter_ scatter_add index_put",
     "Write `x = x.put(index, values)`; or for classes, `mp.one_hot`."),
    ("x.retain_grad retain_graph=",
     "Leave it out: a graph is always kept, and every Value in it has its `.grad`."),
    ("mp.autograd mp.func create_graph=",
     "Write `mp.grad(f)`, which nests, or `mp.jacobian`, `mp.hessian`, `mp.vjp` or `mp.jvp`. "
     "For a rule of your own, use `mp.Op` or `mp.TensorOp`."),
    ("x.grad_fn x.is_leaf", "Read `x._op` and `x._prev`, or draw the graph with `mp.draw_dot(x)`."),
    ("x.register_hook model.register_forward_hook model.register_full_backward_hook",
     "Keep the Value in `forward`, and read its `.data` or `.grad` afterwards."),
    ("mp.inference_mode mp.set_grad_enabled", "Write `mp.no_grad()`."),
    ("mp.compile", "Write `mp.jit(f)`."),
    ("mp.vmap", "Write `mp.stack([f(row) for row in x])`."),
    ("mp.utils mp.utils.data",
     "For a DataLoader, write `mp.batches(inputs, targets, size=32)`."),
    ("mp.distributions mp.normal mp.bernoulli",
     "Draw with `mean + std * mp.randn(...)`, `mp.rand(...) < p` or `mp.multinomial`. Write "
     "log-densities with `mp.log_softmax`, `mp.lgamma` and `mp.special.log_ndtr`."),
    ("mp.Generator generator=", "Call `mp.manual_seed(seed)`: all draws come from `random`."),
    ("axis= axes=", "Write `dim=`."),
    ("keepdims=", "Write `keepdim=`."),
    ("mp.pi mp.inf mp.nan mp.e", "Take it from `math`."),
    ("mp.Size", "Use a tuple."),
    ("mp.is_tensor", "Write `isinstance(x, mp.Tensor)`."),
    ("mp.concat mp.concatenate mp.hstack mp.vstack", "Write `mp.cat(tensors, dim)`."),
    ("x.view_as x.reshape_as x.expand_as", "Write `x.view(y.shape)` or `x.expand(y.shape)`."),
    ("x.mT swapaxes movedim", "Write `x.transpose(-2, -1)`, or `x.permute(...)`."),
    ("index_select masked_select take_along_dim",
     "Write `x[:, index]`, `x[mask]` or `x.gather(dim, index)`."),
    ("repeat_interleave", "Write `x[mp.arange(len(x) * n) // n]`."),
    ("nonzero", "Write `mp.arange(len(x))[x != 0]`."),
    ("lt le gt ge logical_and logical_or logical_not",
     "Write `<`, `<=`, `>` or `>=`, and for masks `&`, `|` or `~`."),
    ("equal isclose", "Write `x.eq(y).all()`, or `mp.allclose(x, y)`."),
    ("isinf nan_to_num", "Write `~x.isfinite()`, or `mp.where(x.isfinite(), x, 0)`."),
    ("clip clamp_min clamp_max", "Write `x.clamp(min, max)`."),
    ("median", "Write `x.sort().values[..., (n - 1) // 2]`."),
    ("mm mv", "Write `a @ b`."),
    ("mp.cdist", "Write `(a[:, None] - b[None]).norm(dim=-1)`."),
    ("inverse det logdet cholesky",
     "Write `mp.linalg.inv(a)`, `mp.linalg.det`, `mp.linalg.slogdet` or `mp.linalg.cholesky`."),
    ("cholesky_solve",
     "Call `mp.linalg.solve_triangular` with the factor, and then with its transpose."),
    ("mp.linalg.norm mp.linalg.vector_norm", "Write `mp.norm(x, p, dim)`."),
    ("mp.linalg.pinv", "Write `mp.linalg.lstsq(a, b).solution` for `pinv(a) @ b`."),
    ("mp.linalg.eigvalsh mp.linalg.eig mp.linalg.svd",
     "Use `mp.linalg.eigh`, of a symmetric matrix or of `a.T @ a`."),
    ("mp.special.gammaln mp.special.expit mp.special.ndtr",
     "Write `mp.lgamma(x)`, `mp.sigmoid(x)` or `mp.special.log_ndtr(x).exp()`."),
    ("model.register_parameter nn.ParameterList nn.ParameterDict",
     "Assign a Value, or a plain list or dict of them, to an attribute."),
    ("model.buffers model.named_buffers", "Read them from `model.state_dict()`."),
    ("nn.TransformerDecoder nn.TransformerDecoderLayer nn.Transformer",
     "Compose it from `nn.MultiheadAttention`; or for a GPT, call `nn.TransformerEncoder` with "
     "`is_causal=True`."),
    ("nn.RNNCell nn.GRUCell nn.LSTMCell", "Call `nn.RNN`, `nn.GRU` or `nn.LSTM` on one step."),
    ("nn.InstanceNorm2d", "Write `nn.GroupNorm(channels, channels, affine=False)`."),
    ("nn.ZeroPad2d nn.ReflectionPad2d", "Call `F.pad`."),
    ("size_average= reduce=", 'Write `reduction="mean"`, `"sum"` or `"none"`.'),
    ("optim.Adagrad optim.Adadelta optim.Adamax optim.NAdam optim.RAdam",
     "Use `optim.Adam` or `optim.RMSprop`, or subclass `optim.Optimizer`."),
    ("fused= foreach= verbose= weights_only=", "Leave it out: it would change nothing here."),
    ("maximize=", "Negate the loss."),
    ("last_epoch=", "Resume a schedule with `load_state_dict`."),
]
# fmt: on


def advice_on(name: str) -> str:
    """A sentence or two for a name as the table spells it, or "" if it has none."""
    bare = name.partition(".")[2] if name.partition(".")[0] in ("x", "mp") else name
    for names, advice in TABLE:
        if name in names.split() or bare in names.split():
            return advice
    return ""
