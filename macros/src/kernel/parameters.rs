//! What each parameter adds to a kernel's description and to its `launch`.

use super::Stage;
use super::check::{Parameter, Pin, Role};
use super::ports::Port;
use crate::device::{inspect::ungrouped_type, names};
use crate::editor;
use crate::root::{self, KERNEL};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{
    Lifetime, Token, Turbofish, Type, TypeReference, WherePredicate, ext::IdentExt, parse_quote, spanned::Spanned,
};

/// What `launch` takes for a parameter that is written as a slice.
struct BufferArgument<'a> {
    slice: &'a Type,
    element: TokenStream,
    /// `Reads` or `Writes`, unless the element may be an alias of an atomic, which is written through `&[T]`.
    access: Option<TokenStream>,
    mutability: Option<Token![mut]>,
}

impl Parameter {
    /// A constant `KernelParameter`. A type that doesn't fit is an error here.
    pub fn description(&self, stage: Stage) -> TokenStream {
        let ty = &self.ty;
        let label = self.name.unraw().to_string();
        let (function, more) = match &self.role {
            Role::Plain => (quote!(parameter), quote!(#KERNEL::Share::Whole)),
            Role::Compound => (quote!(compound_parameter), quote!()),
            Role::Function => {
                return quote_spanned!(self.name.span()=> #KERNEL::function_parameter(#label).declared_here());
            }
            Role::Each { is_copied: true } => (quote!(parameter), quote!(#KERNEL::Share::Copy)),
            Role::Each { is_copied: false } => (quote!(parameter), quote!(#KERNEL::Share::Element)),
            Role::Chunks(len) => (quote!(parameter), quote_spanned!(len.span()=> #KERNEL::chunks(#len))),
            Role::Workgroup { is_zeroed } => (quote!(workgroup_memory), quote!(#is_zeroed)),
            Role::WorkgroupSlice { is_zeroed } => (quote!(workgroup_slice), quote!(#is_zeroed)),
            Role::Constant => (quote!(spec_constant), quote!()),
            Role::Attribute { is_per_vertex: true } => (quote!(attribute), quote!(#KERNEL::Share::Vertex)),
            Role::Attribute { is_per_vertex: false } => (quote!(attribute), quote!(#KERNEL::Share::Instance)),
            Role::Header(_) => (quote!(parameter), quote!(#KERNEL::Share::First)),
            Role::Port(port @ (Port::Vertices | Port::Output)) => (port.describer(), stage.path()),
            Role::Port(port) => (port.describer(), quote!()),
            Role::Payload(of) if stage == Stage::Callable => (quote!(callable_data), quote!(#of)),
            Role::Payload(of) => (quote!(ray_payload), quote!(#of)),
        };
        let description = spanned_call(function, ty, quote!(#label, #more));
        // A call that has any of the macro's hygiene counts as made at the attribute.
        let mut description = quote_spanned!(self.name.span()=> #description.declared_here());
        if let Some(location) = &self.location {
            description = quote_spanned!(ty.span()=> #KERNEL::located(#description, #KERNEL::Marks::#location));
        }
        if let Some(default) = &self.default {
            description = quote!(#KERNEL::with_default(#description, || #KERNEL::default_constant::<#ty>(#default)));
        }
        let pin = match &self.pin {
            None => return description,
            Some(Pin::PushConstant(None)) => quote!(PushConstant { offset: 0 }),
            Some(Pin::PushConstant(Some(offset))) => quote!(PushConstant { offset: #offset }),
            Some(Pin::ShaderRecord) => quote!(ShaderRecord),
            Some(Pin::TaskPayload) => quote!(TaskPayload),
            Some(Pin::Id(id)) => quote!(Id(#id)),
            Some(Pin::Header(slice, element)) => {
                let slice = slice.unraw().to_string();
                quote!(Header { slice: #slice, offset: #KERNEL::after_header::<#ty, #element>() })
            }
            Some(Pin::Binding(numbers)) => {
                let [group, slot] = &**numbers;
                quote!(Binding { group: #group, slot: #slot })
            }
        };
        quote_spanned!(ty.span()=> #KERNEL::pinned(#description, #KERNEL::Pin::#pin))
    }

    /// What the description asks of the type.
    pub fn bound(&self) -> WherePredicate {
        let ty = &self.ty;
        match self.role {
            _ if let Some(element) = &self.generic_element => parse_quote!(#element: #KERNEL::Element),
            Role::Port(port) => {
                let bound = port.bound();
                parse_quote!(for<'__lazy> #ty: #KERNEL::#bound)
            }
            Role::Workgroup { .. } | Role::WorkgroupSlice { .. } | Role::Payload(_) => {
                parse_quote!(for<'__lazy> #ty: #KERNEL::DeviceType)
            }
            Role::Compound => parse_quote!(for<'__lazy> #ty: #KERNEL::CompoundParameter),
            Role::Function => parse_quote!(#ty: ::core::marker::Sized),
            Role::Constant => {
                parse_quote!(for<'__lazy> #ty: #KERNEL::Primitive + #KERNEL::DeviceType)
            }
            _ if let Some(BufferArgument { access, .. }) = self.buffer() => {
                let access = access.into_iter();
                parse_quote!(for<'__lazy> #ty: #KERNEL::SliceParameter #(<Access = #access>)*)
            }
            _ if self.is_generic => parse_quote!(for<'__lazy> #ty: #KERNEL::Parameter<Argument<'__lazy> = #ty>),
            _ => parse_quote!(for<'__lazy> #ty: #KERNEL::Parameter),
        }
    }

    /// Its parameter of `launch` or `bind`, if it has one.
    pub fn declaration(&self, lifetime: &Lifetime) -> Option<TokenStream> {
        let Self { name, ty, role, .. } = self;
        match role {
            Role::Workgroup { .. } | Role::Port(_) | Role::Payload(_) => None,
            Role::WorkgroupSlice { .. } => Some(quote!(#name: ::core::primitive::usize)),
            Role::Constant => Some(quote!(#name: #ty)),
            Role::Compound => Some(quote!(#name: <#ty as #KERNEL::CompoundParameter>::Argument<#lifetime>)),
            Role::Function => {
                let outlives = (lifetime.ident != "_").then(|| quote!(+ #lifetime));
                Some(quote!(#name: impl #KERNEL::IntoDeviceFn<Function = #ty> #outlives))
            }
            // rustc can't infer a type parameter through an associated type.
            _ if self.is_generic => Some(quote!(#name: #ty)),
            _ if let Some(buffer) = self.buffer() => {
                let taken = buffer.ty(lifetime);
                Some(quote!(#name: #taken))
            }
            _ => Some(quote!(#name: <#ty as #KERNEL::Parameter>::Argument<#lifetime>)),
        }
    }

    fn buffer(&self) -> Option<BufferArgument<'_>> {
        let ty = &self.ty;
        let Type::Reference(TypeReference { mutability, elem, .. }) = ty else { return None };
        let Type::Slice(slice) = ungrouped_type(elem) else { return None };
        let is_known = mutability.is_some()
            || self.generic_element.is_some()
            || matches!(ungrouped_type(&slice.elem), Type::Path(it) if it.path.get_ident().is_some_and(names::is_primitive));
        let access = if mutability.is_some() { quote!(#KERNEL::Writes) } else { quote!(#KERNEL::Reads) };
        let element = match &self.generic_element {
            Some(element) => quote!(#element),
            None => quote!(<#ty as #KERNEL::SliceParameter>::Element),
        };
        Some(BufferArgument { slice: ty, element, access: is_known.then_some(access), mutability: *mutability })
    }

    /// Whether it comes to any number of plain parameters.
    pub fn is_flattened(&self) -> bool {
        matches!(self.role, Role::Compound | Role::Function)
    }

    /// The `Argument` of a plain parameter, if it has one.
    fn argument(&self) -> Option<TokenStream> {
        let Self { name, ty, role, .. } = self;
        let is_passed = !matches!(
            role,
            Role::Workgroup { .. } | Role::WorkgroupSlice { .. } | Role::Constant | Role::Port(_) | Role::Payload(_)
        );
        is_passed.then(|| match self.buffer() {
            Some(buffer) => {
                let bound = buffer.bound();
                quote!(<#ty as #KERNEL::SliceParameter>::erase_slice(<_ as #bound>::as_buffer_slice(#name)))
            }
            None => quote!(<#ty as #KERNEL::Parameter>::erase(#name)),
        })
    }

    /// Whether its buffer's length is the size of the launch.
    pub fn is_shared_out(&self) -> bool {
        matches!(self.role, Role::Each { .. } | Role::Chunks(_))
    }
}

impl BufferArgument<'_> {
    fn access(&self) -> TokenStream {
        let slice = self.slice;
        self.access.clone().unwrap_or_else(|| quote!(<#slice as #KERNEL::SliceParameter>::Access))
    }

    fn bound(&self) -> TokenStream {
        let element = &self.element;
        let access = self.access();
        quote!(#KERNEL::AsBufferSlice<#element, #access>)
    }

    fn ty(&self, lifetime: &Lifetime) -> TokenStream {
        let Self { element, mutability, .. } = self;
        let private = root::private();
        let bound = self.bound();
        // An editor shows the signature, and leaves the errors to rustc.
        let referent = match editor::is_running() {
            true => quote!(#private::BufferSlice<#element>),
            false => quote!((impl #bound + ?::core::marker::Sized)),
        };
        let access = self.access();
        match self.access {
            // Only through a plain reference does rustc tell which argument is wrong.
            Some(_) => quote!(&#lifetime #mutability #referent),
            None => quote!(<#access as #KERNEL::Access>::Reference<#lifetime, #referent>),
        }
    }
}

/// An expression for the list of all `Argument`s.
pub fn arguments(parameters: &[Parameter]) -> TokenStream {
    if !parameters.iter().any(Parameter::is_flattened) {
        let plain = parameters.iter().filter_map(Parameter::argument);
        return quote!([#(#plain),*]);
    }
    let list = Ident::new("plain", Span::mixed_site());
    let additions = parameters.iter().filter_map(|parameter @ Parameter { name, ty, role, .. }| match role {
        Role::Compound => Some(quote!(<#ty as #KERNEL::CompoundParameter>::flatten(#name, &mut #list))),
        Role::Function => Some(quote!(#name.flatten(&mut #list))),
        _ => parameter.argument().map(|argument| quote!(#list.push(#argument))),
    });
    quote!({
        let mut #list = ::std::vec::Vec::new();
        #(#additions;)*
        #list
    })
}

/// The parameters that are functions. There is no code without them, so even an export takes them.
pub fn functions(parameters: &[Parameter]) -> impl Iterator<Item = &Parameter> {
    parameters.iter().filter(|parameter| matches!(parameter.role, Role::Function))
}

/// Statements that make a `DeviceFn` of the argument for each of those, which [`instance`] and [`arguments`] need.
pub fn convert_functions(parameters: &[Parameter]) -> TokenStream {
    functions(parameters)
        .map(|Parameter { name, .. }| quote!(let #name = #KERNEL::IntoDeviceFn::into_device_fn(#name);))
        .collect()
}

/// An expression for the `Kernel`, where the arguments for those are in scope.
pub fn instance(parameters: &[Parameter], turbofish: &Turbofish) -> TokenStream {
    let names = functions(parameters).map(|parameter| &parameter.name);
    quote!(Self::__kernel #turbofish(#(&#names),*))
}

/// A call of one of our `const fn`s for `ty`. All of it has the type's span, so that a refusal points there.
pub fn spanned_call(function: TokenStream, ty: &Type, arguments: TokenStream) -> TokenStream {
    let callee = quote!(#KERNEL::#function).into_iter().map(|mut token| {
        token.set_span(token.span().located_at(ty.span()));
        token
    });
    quote_spanned!(ty.span()=> #(#callee)*::<#ty>(#arguments))
}
