// Reductions over a workgroup: within each subgroup, and then over their results.

#extension GL_KHR_shader_subgroup_arithmetic : require

#define OVER_WORKGROUP(name, within, combine, parts) \
    float name(float own) { \
        float part = within(own); \
        if (subgroupElect()) { \
            parts[gl_SubgroupID] = part; \
        } \
        barrier(); \
        float all = parts[0]; \
        for (uint i = 1; i < gl_NumSubgroups; i++) { \
            all = combine(all, parts[i]); \
        } \
        return all; \
    }

#define PLUS(a, b) ((a) + (b))
