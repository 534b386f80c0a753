vec3 tint() { return vec3(0.125); }
