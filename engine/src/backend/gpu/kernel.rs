//! The compute shaders.

/// The threads in every kernel's workgroup, as in `common.wgsl`.
pub const THREADS: usize = 128;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Add,
    AddNorm,
    Attention,
    Gather,
    Linear,
    Lookup,
    Paste,
    Point,
}

impl Kernel {
    /// In the order of their discriminants.
    pub const ALL: [Self; 8] =
        [Self::Add, Self::AddNorm, Self::Attention, Self::Gather, Self::Linear, Self::Lookup, Self::Paste, Self::Point];

    fn source(self) -> &'static str {
        match self {
            Self::Add => include_str!("shaders/add.wgsl"),
            Self::AddNorm => include_str!("shaders/add_norm.wgsl"),
            Self::Attention => include_str!("shaders/attention.wgsl"),
            Self::Gather => include_str!("shaders/gather.wgsl"),
            Self::Linear => include_str!("shaders/linear.wgsl"),
            Self::Lookup => include_str!("shaders/lookup.wgsl"),
            Self::Paste => include_str!("shaders/paste.wgsl"),
            Self::Point => include_str!("shaders/point.wgsl"),
        }
    }

    pub fn compile(self, device: &wgpu::Device) -> wgpu::ComputePipeline {
        let (name, source) = (format!("{self:?}"), [include_str!("shaders/common.wgsl"), self.source()].concat());
        let source = wgpu::ShaderSource::Wgsl(source.into());
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(&name),
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&name), source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }
}
