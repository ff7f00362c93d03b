<rawMaterial><clause weight="3" literals="1 -2"/></rawMaterial>
