// A textured surface under one light: a vertex and a fragment shader.

!Matrix = !shader.matrix<f32, 4, 4>
!Vertex = !generic.struct<Vertex {position: vector<3xf32>, normal: vector<3xf32>, uv: vector<2xf32>}>
!Surface = !generic.struct<Surface {position: vector<4xf32>, normal: vector<3xf32>, uv: vector<2xf32>}>
!Pixel = !generic.struct<Pixel {colour: vector<4xf32>}>
!Camera = !shader.pointer<!generic.struct<Camera {projection: !Matrix, model: !Matrix}>, constant>
!Light = !shader.pointer<!generic.struct<Light {toward: vector<3xf32>, ambient: f32}>, constant>
!Texture = !shader.texture<f32, d2>

func.func private @transform(%matrix: !Matrix, %xyz: vector<3xf32>, %w: f32) -> vector<4xf32> {
  %whole = shader.construct(%xyz, %w) : (vector<3xf32>, f32) -> vector<4xf32>
  %moved = shader.product %matrix, %whole : !Matrix, vector<4xf32>
  return %moved : vector<4xf32>
}

shader.vertex @place(%vertex: !Vertex, %camera: !Camera {shader.binding = 0, shader.name = "camera"})
    -> (!Surface {shader.fields = {position = #shader.builtin<position>}}) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %position = generic.extract %vertex["position"] : !Vertex -> vector<3xf32>
  %normal = generic.extract %vertex["normal"] : !Vertex -> vector<3xf32>
  %uv = generic.extract %vertex["uv"] : !Vertex -> vector<2xf32>
  %projection_at = shader.member %camera["projection"] : !Camera
  %model_at = shader.member %camera["model"] : !Camera
  %projection = shader.load %projection_at : !shader.pointer<!Matrix, constant>
  %model = shader.load %model_at : !shader.pointer<!Matrix, constant>
  %both = shader.product %projection, %model : !Matrix, !Matrix
  %clip = func.call @transform(%both, %position, %one) : (!Matrix, vector<3xf32>, f32) -> vector<4xf32>
  %turned = func.call @transform(%model, %normal, %zero) : (!Matrix, vector<3xf32>, f32) -> vector<4xf32>
  %facing = shader.swizzle %turned[0, 1, 2] : vector<4xf32>
  %surface = generic.construct(%clip, %facing, %uv) : (vector<4xf32>, vector<3xf32>, vector<2xf32>) -> !Surface
  shader.return %surface : !Surface
}

shader.fragment @shade(%surface: !Surface {shader.fields = {position = #shader.builtin<position>}},
                       %texture: !Texture {shader.set = 1, shader.binding = 0, shader.name = "texture"},
                       %sampler: !shader.sampler {shader.set = 1, shader.binding = 1, shader.name = "sampler"},
                       %light: !Light {shader.push_constant, shader.name = "light"}) -> !Pixel {
  %uv = generic.extract %surface["uv"] : !Surface -> vector<2xf32>
  %texel = shader.sample %texture, %sampler, %uv : !Texture
  %alpha = shader.extract %texel[3] : vector<4xf32>
  %cutoff = shader.specialization 0 "cutoff" = 0.5 : f32
  %is_clear = arith.cmpf olt, %alpha, %cutoff : f32
  scf.if %is_clear {
    shader.discard
  }

  %toward_at = shader.member %light["toward"] : !Light
  %ambient_at = shader.member %light["ambient"] : !Light
  %toward = shader.load %toward_at : !shader.pointer<vector<3xf32>, constant>
  %ambient = shader.load %ambient_at : !shader.pointer<f32, constant>
  %normal = generic.extract %surface["normal"] : !Surface -> vector<3xf32>
  %unit = shader.normalize %normal : vector<3xf32>
  %cosine = shader.dot %unit, %toward : vector<3xf32>
  %zero = arith.constant 0.0 : f32
  %diffuse = arith.maxnumf %cosine, %zero : f32
  %brightness = arith.addf %ambient, %diffuse : f32
  %lit = shader.product %texel, %brightness : vector<4xf32>, f32
  %colour = shader.insert %alpha, %lit[3] : vector<4xf32>
  %pixel = generic.construct(%colour) : (vector<4xf32>) -> !Pixel
  shader.return %pixel : !Pixel
}
